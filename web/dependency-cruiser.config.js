// Run from the project's root. ESLint's rules against import cycles pass over imports of types, and this does not.
export default {
  forbidden: [
    { name: "no-import-cycle", severity: "error", from: {}, to: { circular: true } },
    {
      name: "only-main-knows-the-workbench",
      severity: "error",
      from: { pathNot: "^web/src/main[.]ts$" },
      to: { path: "^web/src/workbench[.]ts$" },
    },
  ],
  options: { tsPreCompilationDeps: true, exclude: "node_modules" },
};
