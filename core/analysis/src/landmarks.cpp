#include "farfield/analysis/landmarks.h"

#include "farfield/world/facing.h"
#include "farfield/world/name_index.h"
#include "farfield/world/tables.h"
#include "farfield/world/text.h"

namespace farfield {
namespace {

struct Landmark {
    std::string name;
    Bounds bounds;
    /// Its distance counts this many times. A name that the designer gave says more than an asset's.
    double doubt = 1;
};

/// The object that stands out most near the position: by its size, or without sizes by the bytes of its asset.
void addObjectNear(const Grid& grid, const Vec3& position, std::vector<Landmark>& landmarks) {
    const AssetCatalog& catalog = grid.objects()->catalog();
    const EndlessCell own = grid.cellAt(position);
    std::pair<double, Bytes> most{0, 0};
    std::optional<Landmark> found;
    const std::int64_t deep = grid.dimensions() == 3 ? 1 : 0;
    grid.clip(CellBlock{{-1, -1, -deep}, {1, 1, deep}}.movedBy(own)).forEachCell([&](const EndlessCell& cell) {
        const Vec3 shift = grid.bounds(cell).min - grid.bounds(firstPlaceOf(grid.gridCell(cell))).min;
        for (const PlacedObject& object : grid.objects()->objects(1, grid.gridCell(cell))) {
            if (const std::pair rank{object.size, catalog.bytes(object.asset)}; rank > most) {
                most = rank;
                found = {"the object " + quoteAsset(catalog[object.asset]),
                         {object.anchor() + shift, object.anchor() + shift},
                         4};
            }
        }
    });
    if (found) {
        landmarks.push_back(std::move(*found));
    }
}

std::vector<Landmark> landmarksNear(const World& world, const Vec3& position) {
    std::vector<Grid> grids;
    std::vector<Landmark> landmarks;
    for (const Grouping& grouping : world.groupings) {
        if (const Grid& grid = grids.emplace_back(world, grouping); grid.objects() != nullptr) {
            addObjectNear(grid, position, landmarks);
        }
        for (const InlineObject& object : grouping.source.objects) {
            landmarks.push_back({"the object " + text::quote(object.id.empty() ? object.asset : object.id),
                                 {object.position, object.position},
                                 object.id.empty() ? 8.0 : 1.0});
        }
    }
    const NameIndex groupings(world.groupings);
    for (const Region& region : world.regions) {
        for (const RegionCells& box : region.cells) {
            const Grid& grid = grids[groupings.find(box.grouping).value_or(0)];
            if (const CellBlock cells = grid.clip(grid.resolve(box)); !cells.empty() && cells != grid.all()) {
                landmarks.push_back({"the region " + text::quote(region.name), grid.bounds(cells)});
            }
        }
    }
    for (const Trigger& trigger : world.triggers) {
        landmarks.push_back({"the trigger " + text::quote(trigger.name), trigger.box});
    }
    for (const KeepAlive& keepAlive : world.keepAlives) {
        landmarks.push_back(
            {"the keep-alive " + text::quote(keepAlive.name), {keepAlive.position, keepAlive.position}});
    }
    for (const Player& player : world.players) {
        landmarks.push_back({"the start of " + text::quote(player.name), {player.position, player.position}, 4});
    }
    return landmarks;
}

} // namespace

std::string quoteAsset(const Asset& asset) {
    return text::quote(asset.name.substr(asset.name.find_last_of('/', asset.name.size() - 2) + 1));
}

std::string nameOfPlace(const World& world, const Vec3& position) {
    const Axes axes = world.groupings.empty() ? Axes::xz : world.groupings.front().grid.axes;
    const auto wayFrom = [&](const Bounds& bounds) {
        Vec3 way;
        for (const int axis : {0, axes == Axes::xy ? 1 : 2}) {
            way[axis] = position[axis] - std::clamp(position[axis], bounds.min[axis], bounds.max[axis]);
        }
        return way;
    };
    const std::vector<Landmark> landmarks = landmarksNear(world, position);
    if (landmarks.empty()) {
        return "at " + formatValue(position);
    }
    // Of those that hold the position, the smallest says most.
    const Landmark& nearest = *std::ranges::min_element(landmarks, {}, [&](const Landmark& landmark) {
        return std::pair(length(wayFrom(landmark.bounds)) * landmark.doubt, length(landmark.bounds.size()));
    });
    const Vec3 way = wayFrom(nearest.bounds);
    const double metres = length(way);
    if (metres < 1) {
        return (nearest.bounds.size() == Vec3{} ? "at " : "in ") + nearest.name;
    }
    constexpr std::array compass{"north", "north-east", "east", "south-east",
                                 "south", "south-west", "west", "north-west"};
    const auto point = static_cast<std::size_t>(std::lround(headingOf(way, axes).value_or(0) / 45)) % compass.size();
    return text::join(metres < 995 ? text::join(std::round(metres), " m ")
                                   : text::join(std::round(metres / 100) / 10, " km "),
                      compass[point], " of ", nearest.name);
}

} // namespace farfield
