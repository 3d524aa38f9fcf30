#include "farfield/world/object_table.h"

#include "hash.h"

#include <numbers>

namespace farfield {

Rotation Rotation::fromYaw(double degrees) {
    const double half = degrees * std::numbers::pi / 360;
    return {0, std::sin(half), 0, std::cos(half)};
}

Vec3 Rotation::apply(const Vec3& direction) const {
    const auto cross = [this](const Vec3& v) { return Vec3{y * v.z - z * v.y, z * v.x - x * v.z, x * v.y - y * v.x}; };
    const Vec3 twice = cross(direction) * 2;
    return direction + twice * w + cross(twice);
}

void TextColumn::set(std::size_t row, std::string_view text) {
    if (!text.empty()) {
        ends_.resize(row, letters_.size());
        letters_ += text;
        ends_.push_back(letters_.size());
    }
}

std::string_view TextColumn::operator[](std::size_t row) const {
    if (row >= ends_.size()) {
        return {};
    }
    const std::size_t start = row == 0 ? 0 : ends_[row - 1];
    return std::string_view(letters_).substr(start, ends_[row] - start);
}

ObjectTable ObjectTable::of(std::span<const InlineObject> objects) {
    ObjectTable table;
    std::unordered_map<std::string_view, std::uint32_t> names;
    for (const InlineObject& object : objects) {
        const auto [name, added] = names.emplace(object.asset, static_cast<std::uint32_t>(names.size()));
        if (added) {
            table.assetNames.push_back({object.asset});
        }
        table.ids.set(table.size(), object.id);
        table.tags.set(table.size(), object.tag);
        table.assets.push_back(name->second);
        table.positions.push_back(object.position);
        table.yaws.push_back(object.yaw);
        table.scales.push_back({object.scale, object.scale, object.scale});
        table.sizes.push_back(object.size.value_or(blank));
    }
    return table;
}

double ObjectTable::sizeOf(std::size_t row, const std::optional<double>& assetSize) const {
    const auto largest = [](const Vec3& v) { return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)}); };
    if (!sizes.empty() && !std::isnan(sizes[row])) {
        return sizes[row];
    }
    if (hasBounds(row)) {
        return largest(bounds[row].size());
    }
    return assetSize ? *assetSize * (scales.empty() ? 1 : largest(scales[row])) : 1;
}

PlacedObject ObjectTable::object(std::size_t row, int asset, const AssetCatalog& catalog) const {
    PlacedObject result{.asset = asset,
                        .position = positions[row],
                        .rotation = !rotations.empty() ? rotations[row]
                                    : !yaws.empty()    ? Rotation::fromYaw(yaws[row])
                                                       : Rotation{},
                        .scale = scales.empty() ? Vec3{1, 1, 1} : scales[row],
                        .onGround = std::isnan(positions[row].y),
                        .size = sizeOf(row, catalog[asset].size),
                        .bounds = hasBounds(row) ? std::optional(bounds[row]) : std::nullopt,
                        .id = std::string(ids[row]),
                        .tag = std::string(tags[row])};
    for (int axis = 0; axis < 3; ++axis) {
        result.position[axis] = std::isnan(result.position[axis]) ? 0 : result.position[axis];
    }
    for (const TextColumn& column : columns) {
        result.columns.emplace_back(column[row]);
    }
    return result;
}

std::uint64_t ObjectTable::hash(std::size_t row) const {
    detail::Hasher hasher;
    const auto add = [&hasher](const Vec3& v) {
        hasher.add(v.x);
        hasher.add(v.y);
        hasher.add(v.z);
    };
    add(positions[row]);
    if (!rotations.empty()) {
        add({rotations[row].x, rotations[row].y, rotations[row].z});
        hasher.add(rotations[row].w);
    } else if (!yaws.empty()) {
        hasher.add(yaws[row]);
    }
    if (!scales.empty()) {
        add(scales[row]);
    }
    if (hasBounds(row)) {
        add(bounds[row].min);
        add(bounds[row].max);
    }
    hasher.add(ids[row]);
    hasher.add(tags[row]);
    for (const TextColumn& column : columns) {
        hasher.add(column[row]);
    }
    return hasher.value;
}

} // namespace farfield
