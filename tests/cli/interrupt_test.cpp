#include <fcntl.h>
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <fstream>
#include <stdexcept>

#include "scenario/link.hpp"
#include "support/scenes.hpp"

namespace pincer::test {
namespace {

using testing::HasSubstr;

/// The command, running on a terminal of its own.
class OnTerminal {
 public:
  explicit OnTerminal(const std::string& arguments) : terminal_(posix_openpt(O_RDWR | O_NOCTTY)) {
    if (terminal_ < 0 || grantpt(terminal_) != 0 || unlockpt(terminal_) != 0) {
      throw std::runtime_error("There is no terminal.");
    }
    const std::string script = "exec \"${PINCER:-build/native/pincer}\" " + arguments;
    // NOLINTNEXTLINE(concurrency-mt-unsafe): there is one thread.
    const int its = open(ptsname(terminal_), O_RDWR | O_NOCTTY);
    child_ = fork();
    if (child_ == 0) {
      for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(its, stream);
      execl("/bin/sh", "sh", "-c", script.c_str(), nullptr);
      _exit(EXIT_FAILURE);
    }
    close(its);
    if (child_ < 0) throw std::runtime_error("The command did not start.");
  }

  /// Reads until the command has printed this, or has ended.
  void awaitText(const std::string& text) {
    while (printed_.find(text) == std::string::npos && readMore()) {
    }
  }

  void interrupt() const { kill(child_, SIGINT); }

  /// Expects its exit code, and returns all that it printed.
  std::string finish(int code) {
    while (readMore()) {
    }
    close(terminal_);
    int status = 0;
    waitpid(child_, &status, 0);
    EXPECT_EQ(WIFEXITED(status) ? WEXITSTATUS(status) : -1, code) << printed_;
    return printed_;
  }

 private:
  bool readMore() {
    std::array<char, 4096> piece{};
    const ssize_t length = read(terminal_, piece.data(), piece.size());
    if (length > 0) printed_.append(piece.data(), length);
    return length > 0;
  }

  int terminal_;
  pid_t child_ = 0;
  std::string printed_;
};

TEST(Interrupt, EndsASearchAsUndecided) {
  // The scene is easy, but its plan has 1.6 million steps. Any planner that counts its work must therefore
  // ask whether to go on before it has one.
  std::string scene = openMap(4000, 400);
  for (int unit = 0; unit < 400; ++unit) {
    scene += fmt::format("unit u{0} 0,{0}\nu{0}: reach 3999,{0}\n", unit);
  }
  // The command reads the scene of --before when it already takes Ctrl-C and has not begun to search. A named
  // pipe keeps it there until the signal is sent.
  const std::string pipe = fmt::format("{}pincer-before-{}", testing::TempDir(), getpid());
  ASSERT_EQ(mkfifo(pipe.c_str(), S_IRUSR | S_IWUSR), 0);
  OnTerminal command(fmt::format("plan '{}' --before '{}'", encodeLink(scene), pipe));
  {
    std::ofstream before(pipe);
    command.interrupt();
    before << openMap(1, 1);
  }
  unlink(pipe.c_str());
  EXPECT_THAT(command.finish(3), HasSubstr("Undecided. It was interrupted"));
}

TEST(Interrupt, KeepsTheBestPlanSoFar) {
  // Improving a crowd goes on until it meets the lower bound, which units that must give way cannot. The line
  // of progress shows a cost once there is a plan.
  OnTerminal command("plan --improve 3600 scenarios/rush-hour.pincer");
  command.awaitText(", cost ");
  command.interrupt();
  const std::string printed = command.finish(0);
  EXPECT_THAT(printed, HasSubstr("Ctrl-C stops it"));
  EXPECT_THAT(printed, HasSubstr("Solved in"));
}

}  // namespace
}  // namespace pincer::test
