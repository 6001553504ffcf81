#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

#include "scenario/link.hpp"
#include "support/scenes.hpp"

namespace pincer::test {
namespace {

using testing::HasSubstr;

/// Runs the command on a terminal, and presses Ctrl-C once it offers that. Returns all that it printed.
std::string interrupted(const std::string& command, const std::string& scenario, int code) {
  const std::string script =
      "exec \"${PINCER:-build/native/pincer}\" " + command + " '" + encodeLink(scenario) + "'";
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
  if (terminal < 0 || grantpt(terminal) != 0 || unlockpt(terminal) != 0) return "There is no terminal.";
  const int its =
      open(ptsname(terminal), O_RDWR | O_NOCTTY);  // NOLINT(concurrency-mt-unsafe): there is one thread.
  const pid_t child = fork();
  if (child == 0) {
    dup2(its, STDOUT_FILENO);
    dup2(its, STDERR_FILENO);
    execl("/bin/sh", "sh", "-c", script.c_str(), nullptr);
    _exit(EXIT_FAILURE);
  }
  close(its);
  std::string printed;
  std::array<char, 4096> piece{};
  bool pressed = false;
  for (ssize_t length = 0; (length = read(terminal, piece.data(), piece.size())) > 0;) {
    printed.append(piece.data(), length);
    if (!pressed && printed.find("Ctrl-C stops it") != std::string::npos) pressed = kill(child, SIGINT) == 0;
  }
  close(terminal);
  int status = 0;
  waitpid(child, &status, 0);
  EXPECT_EQ(WIFEXITED(status) ? WEXITSTATUS(status) : -1, code) << printed;
  return printed;
}

TEST(Interrupt, EndsASearchAsUndecided) {
  // Sixteen units cannot share fifteen cells, which takes the search very long to prove.
  std::string pigeons = "horizon 40\n" + openMap(16, 8) + "area pen rect 0,7 14,7\n";
  for (char unit = 0; unit < 16; ++unit) {
    const std::string name = 'u' + std::to_string(unit);
    pigeons.append("unit " + name + ' ' + std::to_string(unit) + ",0\n")
        .append(name + ": stay pen time end\n");
  }
  EXPECT_THAT(interrupted("plan --time-limit 3600", pigeons, 3), HasSubstr("Undecided. It was interrupted"));
}

TEST(Interrupt, KeepsTheBestPlanSoFar) {
  const std::string printed = interrupted("plan --improve 3600", fileText("scenarios/rush-hour.pincer"), 0);
  EXPECT_THAT(printed, HasSubstr("Solved in"));
}

}  // namespace
}  // namespace pincer::test
