#pragma once

#include "errors.h"
#include "farfield/world/limits.h"
#include "farfield/world/utf8_path.h"

// Converts between C's values and the engine's. A value that is out of range fails the call.
namespace farfield::capi {

inline Vec3 fromC(const farfield_vec3& point) {
    return {point.x, point.y, point.z};
}

inline Vec3 positionFromC(const farfield_vec3& point) {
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

inline std::filesystem::path pathFromC(const char* path, const char* name) {
    try {
        return pathFromUtf8(notNull(path, name));
    } catch (const std::system_error&) { // on Windows, where it is converted to UTF-16
        throw ApiError{FARFIELD_INVALID_ARGUMENT, text::join("'", name, "' is not UTF-8")};
    }
}

inline farfield_vec3 toC(const Vec3& point) {
    return {point.x, point.y, point.z};
}

template <class Index>
farfield_cell toC(const CellIndex<Index>& cell) {
    return {cell.row, cell.column, cell.layer};
}

} // namespace farfield::capi
