#pragma once

#include "farfield/world/space.h"

#include <span>
#include <string>
#include <string_view>
#include <type_traits>

// Wording for messages, the same in every locale. The engine may use nothing but the standard library.
namespace farfield::text {

std::string number(double value);
/// "4 MiB", "1.5 GiB", "300 B".
std::string bytes(Bytes count);
/// "row 3, column 6", and the layer where it is not 1.
std::string cell(const EndlessCell& cell);
/// Puts a name in quotes for a message, on one line, and shortens it if it is long.
std::string quote(std::string_view name);
std::string lowerCase(std::string_view text);
/// "a, b or c".
std::string alternatives(std::span<const std::string_view> words);
/// The candidate that is fewest edits away. Empty if there are none.
std::string_view nearest(std::string_view word, std::span<const std::string_view> candidates);

template <class... Parts>
std::string join(const Parts&... parts) {
    std::string result;
    const auto append = [&result]<class Part>(const Part& part) {
        if constexpr (std::is_floating_point_v<Part>) {
            result += number(part);
        } else if constexpr (std::is_integral_v<Part>) {
            result += std::to_string(part);
        } else {
            result += part;
        }
    };
    (append(parts), ...);
    return result;
}

} // namespace farfield::text
