#include "cli/output.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <system_error>

namespace pincer::cli {
namespace {

/// The functions here give an errno, or 0.
int failureOf(int result) {
  return result == 0 ? 0 : errno;
}

int writeAll(int file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(file, bytes.data(), bytes.size());
    if (written < 0) return errno;
    bytes.remove_prefix(written);
  }
  return 0;
}

int writeInPlace(const std::string& name, std::string_view bytes) {
  const int file = open(name.c_str(), O_WRONLY);
  if (file < 0) return errno;
  const int failure = writeAll(file, bytes);
  close(file);
  return failure;
}

int writeBesideAndRename(const std::filesystem::path& target, std::string_view bytes, mode_t mode) {
  std::string draft = target.parent_path() / ".pincer-XXXXXX";
  const int file = mkstemp(draft.data());
  if (file < 0) return errno;
  // Some file systems have no modes, which is no reason to fail.
  fchmod(file, mode);
  int failure = writeAll(file, bytes);
  if (failure == 0) failure = failureOf(fsync(file));
  if (const int closing = failureOf(close(file)); failure == 0) failure = closing;
  if (failure == 0) failure = failureOf(std::rename(draft.c_str(), target.c_str()));
  if (failure != 0) unlink(draft.c_str());
  return failure;
}

int replace(const std::string& name, std::string_view bytes) {
  struct stat existing{};
  if (stat(name.c_str(), &existing) != 0) {
    const mode_t mask = umask(0);
    umask(mask);
    return writeBesideAndRename(name, bytes, 0666 & ~mask);
  }
  // A rename would put a plain file in the place of a pipe or a device.
  if (!S_ISREG(existing.st_mode)) return writeInPlace(name, bytes);
  if (access(name.c_str(), W_OK) != 0) return errno;
  std::error_code error;
  const std::filesystem::path behindLinks = std::filesystem::canonical(name, error);
  return error ? error.value() : writeBesideAndRename(behindLinks, bytes, existing.st_mode & 0777);
}

}  // namespace

void writeFile(const std::string& name, std::string_view bytes) {
  // Passing a limit on file sizes is then an error like any other, and the draft is removed.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  if (const int failure = replace(name, bytes); failure != 0) {
    throw OutputError(fmt::format("Cannot write {}: {}.", name, std::generic_category().message(failure)));
  }
}

}  // namespace pincer::cli
