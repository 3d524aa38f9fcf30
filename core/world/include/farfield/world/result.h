#pragma once

#include <string>
#include <utility>
#include <variant>

namespace farfield {

/// The message names the cause, and is fit to show.
struct Error {
    std::string message;
};

inline Error cancelled() {
    return {"it was cancelled"};
}

/// A value, or why there is none. Test it before taking either.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : state_(std::move(value)) {}
    Result(Error error) : state_(std::move(error)) {}

    explicit operator bool() const { return state_.index() == 0; }
    T& operator*() { return std::get<0>(state_); }
    const T& operator*() const { return std::get<0>(state_); }
    T* operator->() { return &std::get<0>(state_); }
    const T* operator->() const { return &std::get<0>(state_); }
    const Error& error() const { return std::get<1>(state_); }

private:
    std::variant<T, Error> state_;
};

struct Done {};
using Status = Result<Done>;

} // namespace farfield
