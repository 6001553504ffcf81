import { cpus } from "node:os";

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function geometricMean(values: number[]): number {
  return Math.exp(mean(values.map(Math.log)));
}

/** Two or three significant digits; blank for what was not measured. */
export function figure(value: number): string {
  return Number.isFinite(value) ? value.toFixed(value < 1 ? 2 : value < 10 ? 1 : 0) : "";
}

/** For ratios near 1, where a few percent matter. */
export function ratio(value: number): string {
  return Number.isFinite(value) ? value.toFixed(3) : "";
}

export function medianAndMost(values: number[], format = figure): string[] {
  return [median(values), Math.max(...values)].map(format);
}

/** The name of the one with the highest value. */
export function worstOf(named: { name: string }[], values: number[]): string {
  return named[values.indexOf(Math.max(...values))]?.name ?? "";
}

export function printMachine(units: string): void {
  console.log(`${cpus()[0].model}, Node ${process.version}. ${units}`);
}

export function printRow(...cells: (string | number)[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

export function printHeading(...cells: string[]): void {
  console.log();
  printRow(...cells);
  console.log(`|${"---|".repeat(cells.length)}`);
}
