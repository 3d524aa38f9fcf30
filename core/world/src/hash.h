#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

namespace farfield::detail {

/// A quick hash for noticing that content has changed. It is the same on every system.
struct Hasher {
    std::uint64_t value = 0x243f6a8885a308d3;

    void add(std::uint64_t part) {
        value = (value ^ part) * 0x9e3779b97f4a7c15;
        value ^= value >> 29;
    }
    void add(double part) { add(std::bit_cast<std::uint64_t>(part)); }
    void add(std::string_view text) {
        for (const char letter : text) {
            add(std::uint64_t{static_cast<unsigned char>(letter)});
        }
        add(std::uint64_t{text.size()});
    }
};

} // namespace farfield::detail
