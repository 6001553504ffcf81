#pragma once

#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>
#include <stdexcept>
#include <type_traits>
#include <utility>

namespace pincer {

// NOLINTBEGIN(readability-identifier-naming, readability-convert-member-functions-to-static): the language
// prescribes these members.

/// The part of a Pausable's promise that is the same for every result.
class PausableState {
 public:
  /// That of the vectors in grid/simd.hpp.
  static constexpr std::size_t kAlignment = 32;

  /// Lets the caller go on, if it has had to wait.
  struct Return : std::suspend_always {
    [[nodiscard]] std::coroutine_handle<> await_suspend(std::coroutine_handle<>) const noexcept {
      return caller;
    }
    std::coroutine_handle<> caller;
  };

  /// Compilers take a frame to be aligned for all that is in it, but do not ask for that. The byte before it
  /// says how far it is from the start of its block, which is much quicker than the library's aligned
  /// allocation.
  static void* operator new(std::size_t size) {
    auto* block = static_cast<unsigned char*>(::operator new(size + kAlignment));
    const auto offset =
        static_cast<unsigned char>(kAlignment - reinterpret_cast<std::uintptr_t>(block) % kAlignment);
    block[offset - 1] = offset;
    return block + offset;
  }
  static void operator delete(void* frame) {
    auto* start = static_cast<unsigned char*>(frame);
    ::operator delete(start - start[-1]);
  }

  std::suspend_never initial_suspend() noexcept { return {}; }
  Return final_suspend() noexcept { return {{}, caller}; }
  void unhandled_exception() noexcept { failure = std::current_exception(); }

  std::coroutine_handle<> caller = std::noop_coroutine();
  std::exception_ptr failure;
};

template <typename Result>
struct PausableResult : PausableState {
  void return_value(Result value) { result.emplace(std::move(value)); }

  std::optional<Result> result;
};

template <>
struct PausableResult<void> : PausableState {
  void return_void() {}
};

/// A call that can be paused, which WebAssembly cannot do with a plain one. It begins at once, and runs
/// until it ends or awaits Budget::pause(). Those that await it are then paused with it. Destroying it
/// cancels it. What its arguments refer to, and a lambda's captures, must last as long as it does.
template <typename Result = void>
class [[nodiscard]] Pausable {
 public:
  struct promise_type : PausableResult<Result> {
    Pausable get_return_object() {
      return Pausable(std::coroutine_handle<promise_type>::from_promise(*this));
    }
  };

  Pausable(Pausable&& other) noexcept : frame_(std::exchange(other.frame_, nullptr)) {}
  Pausable& operator=(Pausable&&) = delete;
  ~Pausable() {
    if (frame_) frame_.destroy();
  }

  [[nodiscard]] bool done() const { return frame_.done(); }

  /// Its result, or its exception. One whose budget is not sliced is always done.
  Result get() {
    if (!done()) throw std::logic_error("A paused call has no result.");
    return await_resume();
  }

  [[nodiscard]] bool await_ready() const noexcept { return done(); }
  void await_suspend(std::coroutine_handle<> caller) noexcept { frame_.promise().caller = caller; }
  Result await_resume() {
    if (frame_.promise().failure) std::rethrow_exception(frame_.promise().failure);
    if constexpr (!std::is_void_v<Result>) return std::move(*frame_.promise().result);
  }

 private:
  explicit Pausable(std::coroutine_handle<promise_type> frame) : frame_(frame) {}

  std::coroutine_handle<promise_type> frame_;
};

// NOLINTEND(readability-identifier-naming, readability-convert-member-functions-to-static)

}  // namespace pincer
