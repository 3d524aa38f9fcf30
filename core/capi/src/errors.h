#pragma once

#include "farfield/farfield.h"
#include "farfield/world/result.h"
#include "farfield/world/text.h"

// A check that fails throws an ApiError, which `catchErrors` turns into a status, so no exception reaches the host.
namespace farfield::capi {

struct ApiError {
    farfield_status status;
    std::string message;
};

/// Stores the message for farfield_last_error on this thread, and returns `status`.
farfield_status setLastError(farfield_status status, const char* message) noexcept;

template <class Body>
farfield_status catchErrors(Body&& body) noexcept {
    try {
        body();
        return FARFIELD_OK;
    } catch (const ApiError& error) {
        return setLastError(error.status, error.message.c_str());
    } catch (const std::bad_alloc&) {
        return setLastError(FARFIELD_INTERNAL_ERROR, "out of memory");
    } catch (const std::exception& error) {
        return setLastError(FARFIELD_INTERNAL_ERROR, error.what());
    }
}

/// Unless the condition holds, fails the call with `status` and a message joined from `parts`.
template <class... Parts>
void require(bool condition, farfield_status status, const Parts&... parts) {
    if (!condition) {
        throw ApiError{status, text::join(parts...)};
    }
}

/// Returns the result's value, or fails the call with `status` and the result's message.
template <class T>
T unwrap(Result<T> result, farfield_status status) {
    if (!result) {
        throw ApiError{status, result.error().message};
    }
    return std::move(*result);
}

/// Returns the pointer, or fails the call if it is null. `name` is the parameter's name in farfield.h.
template <class T>
T* notNull(T* pointer, const char* name) {
    if (pointer == nullptr) {
        throw ApiError{FARFIELD_INVALID_ARGUMENT, text::join("'", name, "' is null")};
    }
    return pointer;
}

} // namespace farfield::capi
