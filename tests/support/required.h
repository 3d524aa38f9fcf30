#pragma once

#include <optional>
#include <stdexcept>

namespace farfield::testing {

/// The value, which the test fails without.
template <class T>
T required(std::optional<T> value) {
    if (!value) {
        throw std::runtime_error("a value that the test needs is missing");
    }
    return std::move(*value);
}

} // namespace farfield::testing
