#pragma once

#include "farfield/farfield.h"
#include "farfield/world/limits.h"
#include "farfield/world/result.h"
#include "farfield/world/text.h"

// Between C's values and the engine's. A check that fails throws a Refusal, which `guarded` turns into a status.
namespace farfield::capi {

struct Refusal {
    farfield_status status;
    std::string message;
};

/// Makes it this thread's last error.
farfield_status remember(farfield_status status, const char* message) noexcept;

template <class Body>
farfield_status guarded(Body&& body) noexcept {
    try {
        body();
        return FARFIELD_OK;
    } catch (const Refusal& refusal) {
        return remember(refusal.status, refusal.message.c_str());
    } catch (const std::bad_alloc&) {
        return remember(FARFIELD_INTERNAL_ERROR, "out of memory");
    } catch (const std::exception& error) {
        return remember(FARFIELD_INTERNAL_ERROR, error.what());
    }
}

template <class... Parts>
void require(bool condition, farfield_status status, const Parts&... parts) {
    if (!condition) {
        throw Refusal{status, text::join(parts...)};
    }
}

template <class T>
T valueOf(Result<T> result, farfield_status status) {
    if (!result) {
        throw Refusal{status, result.error().message};
    }
    return std::move(*result);
}

template <class T>
T* given(T* pointer, const char* name) {
    if (pointer == nullptr) {
        throw Refusal{FARFIELD_INVALID_ARGUMENT, text::join("'", name, "' is null")};
    }
    return pointer;
}

/// When a struct gains members, `size` may also be what it was before, and only that much may be read or written.
template <class Struct>
Struct& sized(Struct* pointer, const char* name) {
    const std::uint32_t size = given(pointer, name)->size;
    require(size == sizeof(Struct), FARFIELD_INVALID_ARGUMENT, "the 'size' of '", name, "' is ", size,
            " where this library knows ", sizeof(Struct), "; set it to the struct's sizeof");
    return *pointer;
}

inline void requireRoom(std::size_t needed, std::size_t capacity, std::size_t* count) {
    *given(count, "count") = needed;
    require(capacity >= needed, FARFIELD_TOO_SMALL, "the buffer holds ", capacity, " but needs ", needed);
}

inline Vec3 fromC(const farfield_vec3& point) {
    return {point.x, point.y, point.z};
}
inline Vec3 positionOf(const farfield_vec3& point) {
    require(limits::allows(fromC(point)), FARFIELD_INVALID_ARGUMENT,
            "a position must be finite and within the limit of 10^12 m");
    return fromC(point);
}
inline EndlessCell fromC(const farfield_cell& cell) {
    for (const std::int64_t index : {cell.row, cell.column, cell.layer}) {
        require(index >= -limits::index && index <= limits::index, FARFIELD_INVALID_ARGUMENT,
                "a cell's index is past the limit of 2^62");
    }
    return {cell.row, cell.column, cell.layer};
}
inline farfield_vec3 toC(const Vec3& point) {
    return {point.x, point.y, point.z};
}
template <class Index>
farfield_cell toC(const CellIndex<Index>& cell) {
    return {cell.row, cell.column, cell.layer};
}

} // namespace farfield::capi
