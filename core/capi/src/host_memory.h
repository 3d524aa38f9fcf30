#pragma once

#include "errors.h"

#include <algorithm>
#include <cstring>
#include <span>
#include <vector>

// Reads and writes the host's structs and buffers. The host may have been built with an older or a newer farfield.h,
// so its struct may be shorter or longer than ours: never touch one except through these functions.
namespace farfield::capi {

/// Returns the struct's `size`, or fails the call if that is below `minimum` or was evidently never set.
template <class Struct>
std::size_t checkedSize(const Struct* host, const char* name, std::size_t minimum) {
    static_assert(offsetof(Struct, size) == 0);
    constexpr std::size_t maximum = 4096;
    std::uint32_t size = 0;
    std::memcpy(&size, notNull(host, name), sizeof(size));
    require(size >= minimum && size <= maximum, FARFIELD_INVALID_ARGUMENT, "the 'size' of '", name, "' is ", size,
            " but must be from ", minimum, " to ", maximum, "; set it to the struct's sizeof");
    return size;
}

/// Copies a struct from the host. It must reach `minimum` bytes; later members that it lacks are zero. If it sets a
/// member that this library does not know, the call fails, since ignoring that would do something else than was asked.
template <class Struct>
Struct readStruct(const Struct* host, const char* name, std::size_t minimum) {
    const std::span bytes(reinterpret_cast<const unsigned char*>(host), checkedSize(host, name, minimum));
    const std::size_t known = std::min(bytes.size(), sizeof(Struct));
    require(std::ranges::all_of(bytes.subspan(known), [](unsigned char byte) { return byte == 0; }),
            FARFIELD_INVALID_ARGUMENT, "'", name, "' sets a member past the ", known,
            " bytes that this library knows; it needs a newer Farfield");
    Struct value{};
    std::memcpy(&value, bytes.data(), known);
    return value;
}

/// Copies as much of `value` as fits the host's struct, and zeroes the members that this library does not know.
/// The host's `size` stays as it is, so the struct can be used again.
template <class Struct>
void writeStruct(Struct* host, const char* name, Struct value) {
    const std::size_t size = checkedSize(host, name, 2 * sizeof(std::uint32_t));
    value.size = static_cast<std::uint32_t>(size);
    std::memset(static_cast<void*>(host), 0, size);
    std::memcpy(static_cast<void*>(host), &value, std::min(size, sizeof(Struct)));
}

/// Tells the host through `count` how many items its buffer needs, and fails the call if it holds fewer.
inline void requireCapacity(std::size_t needed, std::size_t capacity, std::size_t* count) {
    *notNull(count, "count") = needed;
    require(capacity >= needed, FARFIELD_TOO_SMALL, "the buffer holds ", capacity, " but needs ", needed);
}

/// Copies plain items into the host's buffer. `name` is its parameter's name.
template <class Items, class Item>
void writeItems(const Items& items, Item* host, const char* name, std::size_t capacity, std::size_t* count) {
    requireCapacity(items.size(), capacity, count);
    if (!items.empty()) {
        std::ranges::copy(items, notNull(host, name));
    }
}

/// Copies structs into the host's array, whose items all have the `size` of its first.
template <class Struct>
void writeStructs(const std::vector<Struct>& items, Struct* host, const char* name, std::size_t capacity,
                  std::size_t* count) {
    const std::size_t size = capacity > 0 ? checkedSize(host, name, 2 * sizeof(std::uint32_t)) : 0;
    requireCapacity(items.size(), capacity, count);
    auto* next = reinterpret_cast<unsigned char*>(host);
    for (Struct item : items) {
        item.size = static_cast<std::uint32_t>(size);
        std::fill_n(next, size, 0);
        std::memcpy(next, &item, std::min(size, sizeof(Struct)));
        next += size;
    }
}

} // namespace farfield::capi
