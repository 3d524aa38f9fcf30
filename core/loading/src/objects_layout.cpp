#include "farfield/loading/objects_layout.h"

#include <xxhash.h>

#include <cstddef>

namespace farfield::baked {
namespace {

static_assert(sizeof(Vec3) == 24 && sizeof(Rotation) == 32 && sizeof(Bounds) == 48, "they are stored as they are");

/// Its asset, flags, position, size, id and tag.
constexpr std::size_t smallestObject = 36;

bool isFinite(const PlacedObject& object) {
    const auto finite = [](const Vec3& v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); };
    const auto& [x, y, z, w] = object.rotation;
    return finite(object.position) && finite({x, y, z}) && std::isfinite(w) && finite(object.scale) &&
           std::isfinite(object.size) && (!object.bounds || (finite(object.bounds->min) && finite(object.bounds->max)));
}

} // namespace

std::uint64_t checksumOf(const Header& header) {
    return XXH3_64bits(&header, offsetof(Header, checksum));
}

std::uint64_t checksumOf(std::string_view bytes, std::uint64_t seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::uint64_t checksumOf(const ObjectLayout& layout) {
    Writer out;
    const auto add = [&out](const std::vector<double>& values) {
        out.number(values.size());
        for (const double value : values) {
            out.fixed(value + 0.0); // -0 and 0 are the same place
        }
    };
    const GridDefinition& grid = layout.grid;
    out.number(static_cast<std::uint64_t>(grid.axes));
    for (const AxisSizes& axis : {grid.rows, grid.columns, grid.layers.value_or(AxisSizes{})}) {
        out.number(axis.cellCount());
        add(axis.each.empty() ? std::vector{axis.size} : axis.each);
    }
    const Vec3 origin = grid.origin.value_or(Vec3{});
    add({origin.x, origin.y, origin.z, layout.minSize, layout.maxSize.value_or(-1)});
    add(layout.lodMinSizes);
    for (const std::string& tag : layout.tags) {
        out.text(tag);
    }
    return checksumOf(out.bytes);
}

std::string checksumText(std::uint64_t checksum) {
    std::string text;
    for (int shift = 60; shift >= 0; shift -= 4) {
        text += "0123456789abcdef"[checksum >> shift & 15];
    }
    return text;
}

SetCells::SetCells(const ObjectIndex& index, int lod, std::span<const GridCell> cells)
    : minSize(index.layout.lodMinSizes[lod - 1]) {
    for (const GridCell& cell : cells) {
        const std::optional<std::size_t> at = index.find(cell);
        if (!at || std::ranges::none_of(index.usesAt(*at), [lod](const AssetUse& use) { return use.keptBy(lod); })) {
            continue;
        }
        positions.push_back(*at);
        for (const AssetUse& use : index.usesAt(*at)) {
            objects += use.count;
            kept += use.keptBy(lod) ? use.count : 0;
        }
    }
}

std::uint64_t SetCells::key(std::span<const std::uint64_t> hashes) const {
    Writer out;
    out.fixed(minSize);
    for (const std::size_t at : positions) {
        out.fixed(hashes[at]);
    }
    return checksumOf(out.bytes);
}

void SetCells::moveKept(std::span<PlacedObject> all, std::vector<PlacedObject>& into) const {
    for (PlacedObject& object : all) {
        if (object.size >= minSize) {
            into.push_back(std::move(object));
        }
    }
}

std::string encodeObjects(std::span<const PlacedObject> objects) {
    const PlacedObject usual;
    Writer out;
    out.number(objects.size());
    for (const PlacedObject& object : objects) {
        const unsigned flags = (object.onGround ? onGround : 0) |
                               (object.rotation != usual.rotation ? hasRotation : 0) |
                               (object.scale != usual.scale ? hasScale : 0) | (object.bounds ? hasBounds : 0);
        out.number(object.asset);
        out.number(flags);
        out.fixed(object.position);
        out.fixed(object.size);
        if ((flags & hasRotation) != 0) {
            out.fixed(object.rotation);
        }
        if ((flags & hasScale) != 0) {
            out.fixed(object.scale);
        }
        if (object.bounds) {
            out.fixed(*object.bounds);
        }
        out.text(object.id);
        out.text(object.tag);
        for (const std::string& value : object.columns) {
            out.text(value);
        }
    }
    return std::move(out.bytes);
}

std::optional<std::vector<PlacedObject>> decodeObjects(std::string_view bytes, std::size_t assets,
                                                       std::size_t columns) {
    Reader in(bytes);
    std::vector<PlacedObject> objects(in.count(smallestObject + columns));
    for (PlacedObject& object : objects) {
        object.asset = in.index(assets);
        const std::uint64_t flags = in.number(onGround | hasRotation | hasScale | hasBounds);
        object.onGround = (flags & onGround) != 0;
        object.position = in.fixed<Vec3>();
        object.size = in.fixed<double>();
        if ((flags & hasRotation) != 0) {
            object.rotation = in.fixed<Rotation>();
        }
        if ((flags & hasScale) != 0) {
            object.scale = in.fixed<Vec3>();
        }
        if ((flags & hasBounds) != 0) {
            object.bounds = in.fixed<Bounds>();
        }
        object.id = in.text();
        object.tag = in.text();
        object.columns.resize(columns);
        for (std::string& value : object.columns) {
            value = in.text();
        }
        in.require(isFinite(object));
    }
    return in.finished() ? std::optional(std::move(objects)) : std::nullopt;
}

} // namespace farfield::baked
