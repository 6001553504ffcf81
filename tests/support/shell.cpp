#include "support/shell.hpp"

#include <gtest/gtest.h>
#include <sys/wait.h>

#include <cstdio>

namespace pincer::test {

std::string shell(const std::string& command, int code) {
  const std::string script =
      R"(pincer() { "${PINCER:-build/native/pincer}" "$@"; }; EXAMPLE=scenarios/villager-and-guard.pincer; )" +
      command;
  // NOLINTNEXTLINE(cert-env33-c,bugprone-command-processor): the command line is what is under test.
  std::FILE* pipe = popen(script.c_str(), "r");
  if (pipe == nullptr) return "The shell did not start.";
  std::string output;
  for (int letter = std::fgetc(pipe); letter != EOF; letter = std::fgetc(pipe)) {
    output += static_cast<char>(letter);
  }
  const int status = pclose(pipe);
  EXPECT_EQ(WIFEXITED(status) ? WEXITSTATUS(status) : -1, code) << command << '\n' << output;
  return output;
}

}  // namespace pincer::test
