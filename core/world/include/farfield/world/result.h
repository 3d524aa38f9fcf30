#pragma once

#include <string>
#include <utility>
#include <variant>

namespace farfield {

/// Why something failed. The message names the cause, and can be shown to a user.
struct Error {
    std::string message{};
};

/// The error of an operation that the user cancelled.
inline Error cancelled() {
    return {"it was cancelled"};
}

/// A value or an Error. Test it as a bool before you read either.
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

/// The value of a Result that only says whether something worked.
struct Done {};

// Xlib defines Status as a macro, so installed headers always write Result<Done>.
#ifndef Status
using Status = Result<Done>;
#endif

} // namespace farfield
