#include "farfield/preview/object_shapes.h"

#include "farfield/world/block_grid.h"
#include "farfield/world/tables.h"

namespace farfield {
namespace {

/// Picks look this far beyond a cell's own width for objects that reach out of it.
constexpr double farthestOverhang = 256;

Vec3 scaledBy(const Vec3& point, const Vec3& scale) {
    return {point.x * scale.x, point.y * scale.y, point.z * scale.z};
}

Vec3 crossProduct(const Vec3& a, const Vec3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

double largestPart(const Vec3& v) {
    return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)});
}

Vec3 unrotated(const Rotation& rotation, const Vec3& direction) {
    return Rotation{-rotation.x, -rotation.y, -rotation.z, rotation.w}.apply(direction);
}

/// The distance along a ray to the nearest triangle of a model, from either side.
std::optional<double> hitModel(const Mesh& mesh, const ShownObject& shown, const Vec3& start, const Vec3& direction) {
    const Vec3 from = unrotated(shown.box.rotation, start - shown.box.pivot);
    const Vec3 along = unrotated(shown.box.rotation, direction);
    const auto corner = [&](std::size_t index) {
        const std::array<float, 3>& position = mesh.vertices[mesh.indices[index]].position;
        return scaledBy({position[0], position[1], position[2]}, shown.object.scale);
    };
    std::optional<double> nearest;
    for (std::size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
        const Vec3 side = corner(first + 1) - corner(first);
        const Vec3 other = corner(first + 2) - corner(first);
        const Vec3 offset = from - corner(first);
        const double determinant = dot(side, crossProduct(along, other));
        if (determinant == 0) {
            continue;
        }
        const double u = dot(offset, crossProduct(along, other)) / determinant;
        const double v = dot(along, crossProduct(offset, side)) / determinant;
        const double distance = dot(other, crossProduct(offset, side)) / determinant;
        if (u >= 0 && v >= 0 && u + v <= 1 && distance > 0 && distance < nearest.value_or(HUGE_VAL)) {
            nearest = distance;
        }
    }
    return nearest;
}

} // namespace

std::array<Vec3, 8> OrientedBox::corners() const {
    std::array<Vec3, 8> result;
    for (std::size_t corner = 0; corner < result.size(); ++corner) {
        result[corner] = pivot + rotation.apply({((corner & 1) != 0 ? local.max : local.min).x,
                                                 ((corner & 2) != 0 ? local.max : local.min).y,
                                                 ((corner & 4) != 0 ? local.max : local.min).z});
    }
    return result;
}

Bounds OrientedBox::bounds() const {
    Bounds result{centre(), centre()};
    for (const Vec3& corner : corners()) {
        for (int axis = 0; axis < 3; ++axis) {
            result.min[axis] = std::min(result.min[axis], corner[axis]);
            result.max[axis] = std::max(result.max[axis], corner[axis]);
        }
    }
    return result;
}

OrientedBox OrientedBox::grownTo(double metres) const {
    const double longest = longestSide();
    if (longest >= metres) {
        return *this;
    }
    const Vec3 size = longest > 0 ? local.size() * (metres / longest) : Vec3{metres, metres, metres};
    const Vec3 lowest{local.centre().x - size.x / 2, local.min.y, local.centre().z - size.z / 2};
    return {pivot, rotation, {lowest, lowest + size}};
}

std::optional<double> OrientedBox::hit(const Vec3& start, const Vec3& direction) const {
    const Vec3 from = unrotated(rotation, start - pivot);
    const Vec3 along = unrotated(rotation, direction);
    double enter = 0;
    double leave = HUGE_VAL;
    for (int axis = 0; axis < 3; ++axis) {
        const double step = along[axis] == 0 ? 1e-30 : along[axis];
        const double first = (local.min[axis] - from[axis]) / step;
        const double second = (local.max[axis] - from[axis]) / step;
        enter = std::max(enter, std::min(first, second));
        leave = std::min(leave, std::max(first, second));
    }
    return enter <= leave ? std::optional(enter) : std::nullopt;
}

OrientedBox ObjectShapes::boxInLevel(const PlacedObject& object, const AssetModel* model) {
    if (model != nullptr) {
        Bounds local{scaledBy(model->bounds.min, object.scale), scaledBy(model->bounds.max, object.scale)};
        for (int axis = 0; axis < 3; ++axis) {
            if (local.min[axis] > local.max[axis]) { // a negative scale
                std::swap(local.min[axis], local.max[axis]);
            }
        }
        return {object.position, object.rotation, local};
    }
    if (object.bounds) {
        Bounds local{object.bounds->min - object.position, object.bounds->max - object.position};
        for (int axis = 0; axis < 3; ++axis) {
            if (std::isnan(local.size()[axis])) { // the table leaves out an axis that the grid does not use
                local.min[axis] = axis == 1 ? 0 : -object.size / 4;
                local.max[axis] = local.min[axis] + object.size / 2;
            }
        }
        if (object.onGround) {
            local.max.y -= std::exchange(local.min.y, 0);
        }
        return {object.position, {}, local};
    }
    const double largest = largestPart(object.scale);
    const Vec3 size = largest > 0 ? object.scale * (object.size / largest) : Vec3{};
    const Vec3 half{std::abs(size.x) / 2, std::abs(size.y) / 2, std::abs(size.z) / 2};
    return {object.position, object.rotation, {{-half.x, 0, -half.z}, {half.x, 2 * half.y, half.z}}};
}

Vec3 ObjectShapes::repeatShift(const Grid& grid, const EndlessCell& cell) {
    return grid.bounds(cell).min - grid.bounds(firstPlaceOf(grid.gridCell(cell))).min;
}

std::optional<double> ObjectShapes::meshHeight(const Vec3& point) const {
    const SceneData& scene = *snapshot_.scene;
    const Grid& grid = scene.grids[scene.mainGrouping];
    const MeshStore* terrain = scene.terrain[scene.mainGrouping].get();
    const CellView* cell =
        terrain != nullptr ? snapshot_.states->find({scene.mainGrouping, grid.cellAt(point)}) : nullptr;
    // After an edit of a span, the store's chunks are of another size than the set that is still shown.
    const MeshStore::Shared chunk =
        cell != nullptr && cell->shownLod != 0 &&
                cell->span == scene.world->groupings[scene.mainGrouping].span(cell->shownLod)
            ? terrain->find(cell->shownLod, grid.gridCell(cell->address.cell))
            : nullptr;
    if (chunk == nullptr) {
        return std::nullopt;
    }
    const Vec3 corner = grid.bounds(cell->address.cell).min;
    return corner.y + chunk->heights.heightAt(point.x - corner.x, point.z - corner.z);
}

std::optional<double> ObjectShapes::bestHeight(const Vec3& point) const {
    const SceneData& scene = *snapshot_.scene;
    const Grid& grid = scene.grids[scene.mainGrouping];
    MeshStore* terrain = scene.terrain[scene.mainGrouping].get();
    if (terrain == nullptr || !grid.hasContent(grid.cellAt(point))) {
        return std::nullopt;
    }
    const EndlessCell cell = grid.cellAt(point);
    const Vec3 corner = grid.bounds(cell).min;
    const Lattice lattice{grid.contentBounds(grid.gridCell(cell)),
                          scene.world->groupings[scene.mainGrouping].lods.front().resolution};
    const std::optional<double> height =
        terrain->bestHeight(grid.gridCell(cell), lattice, point.x - corner.x, point.z - corner.z);
    return height ? std::optional(corner.y + *height) : std::nullopt;
}

double ObjectShapes::groundAt(int grouping, const Vec3& point) const {
    return bestHeight(point).value_or(snapshot_.scene->floor(grouping));
}

Footing ObjectShapes::footingOf(const PlacedObject& object, const CellAddress& address) const {
    const Grid& grid = snapshot_.scene->grids[address.grouping];
    const Vec3 position = object.position + repeatShift(grid, address.cell);
    const std::optional<double> terrain = grid.axes() == Axes::xz ? bestHeight(position) : std::nullopt;
    if (!terrain) {
        const SceneData& scene = *snapshot_.scene;
        // A block's terrain covers its disabled cells too.
        const bool mayBeCovered = object.onGround && grid.axes() == Axes::xz &&
                                  scene.terrain[scene.mainGrouping] != nullptr &&
                                  scene.world->groupings[scene.mainGrouping].largestSpan() > 1;
        return {object.onGround ? scene.floor(address.grouping) : position.y,
                mayBeCovered ? std::optional(0.0) : std::nullopt};
    }
    if (object.onGround || (position.y == 0 && !object.bounds && *terrain > 0)) {
        return {*terrain, 0};
    }
    const double above = position.y - *terrain;
    constexpr double nearSurface = 16; // a chimney moves with its house
    return {position.y, std::abs(above) <= std::max(nearSurface, object.size) ? std::optional(above) : std::nullopt};
}

const AssetModel* ObjectShapes::modelOf(int grouping, int asset) {
    const SceneData& scene = *snapshot_.scene;
    const auto [known, added] = models_.try_emplace(asset);
    if (added && scene.models != nullptr) {
        known->second = scene.models->find(scene.grids[grouping].objects()->catalog()[asset].model);
    }
    return known->second.get();
}

OrientedBox ObjectShapes::boxOf(const PlacedObject& object, const CellAddress& address) {
    OrientedBox box = boxInLevel(object, modelOf(address.grouping, object.asset));
    box.pivot = box.pivot + repeatShift(snapshot_.scene->grids[address.grouping], address.cell);
    const Footing footing = footingOf(object, address);
    const std::optional<double> mesh = footing.aboveTerrain ? meshHeight(box.pivot) : std::nullopt;
    box.pivot.y = mesh && footing.aboveTerrain ? *mesh + *footing.aboveTerrain : footing.height;
    return box;
}

std::vector<CellAddress> ObjectShapes::cellsShownBy(const CellView& view) const {
    const int grouping = view.address.grouping;
    const Grid& grid = snapshot_.scene->grids[grouping];
    const Grouping& definition = snapshot_.scene->world->groupings[grouping];
    if (grid.objects() == nullptr || view.shownLod == 0 || view.shownLod > definition.lods.size()) {
        return {};
    }
    if (view.span == 1) {
        return {view.address};
    }
    std::vector<CellAddress> cells;
    const EndlessCell offset = grid.repeatOffset(view.address.cell);
    for (const GridCell& cell : grid.objects()->cellsOfSet(view.shownLod, grid.gridCell(view.address.cell))) {
        const CellAddress address{grouping, CellBlock{firstPlaceOf(cell)}.movedBy(offset).min};
        if (view.block().contains(address)) { // the LOD's span may have been edited since
            cells.push_back(address);
        }
    }
    return cells;
}

template <class IsNear, class Visit>
void ObjectShapes::visitObjects(const CellAddress& address, int shownLod, IsNear&& isNear, Visit&& visit) {
    const Grid& grid = snapshot_.scene->grids[address.grouping];
    const std::vector<LodGroup>& lods = snapshot_.scene->world->groupings[address.grouping].lods;
    const GroupingObjects* objects = grid.objects().get();
    if (objects == nullptr || shownLod == 0 || shownLod > std::ssize(lods)) {
        return;
    }
    const LodGroup& lod = lods[shownLod - 1];
    for (const ObjectIndex* index : {&objects->fromTable(), &objects->inlined()}) {
        const bool isInline = index == &objects->inlined();
        for (const std::uint32_t row : index->rowsIn(grid.gridCell(address.cell))) {
            PlacedObject object = index->object(row, objects->catalog());
            const int own = std::exchange(object.asset, objects->catalog().simplified(object.asset, lod.simplify));
            if (object.size >= lod.minSize && isNear(object)) {
                const OrientedBox box = boxOf(object, address);
                visit(ShownObject{address, shownLod, std::move(object), own,
                                  isInline ? std::optional(static_cast<int>(row)) : std::nullopt,
                                  isInline ? std::nullopt : std::optional(row), box});
            }
        }
    }
}

template <class Gap, class Visit>
void ObjectShapes::visitNear(const Filter& shows, Gap&& gap, Visit&& visit) {
    for (const CellView& view : snapshot_.states->cells) {
        const Grid& grid = snapshot_.scene->grids[view.address.grouping];
        const auto isFar = [&](const Bounds& bounds) {
            return gap(grid, bounds.centre()) > length(bounds.size()) + farthestOverhang;
        };
        if (grid.objects() == nullptr || isFar(grid.bounds(view.block().cells(grid)))) {
            continue;
        }
        const Vec3 shift = repeatShift(grid, view.address.cell);
        const auto isNear = [&](const PlacedObject& object) {
            const OrientedBox box = boxInLevel(object, modelOf(view.address.grouping, object.asset));
            return gap(grid, box.centre() + shift) <= length(box.local.size());
        };
        for (const CellAddress& address : cellsShownBy(view)) {
            if (!isFar(grid.bounds(address.cell)) && (!shows || shows(address))) {
                visitObjects(address, view.shownLod, isNear, visit);
            }
        }
    }
}

std::vector<ShownObject> ObjectShapes::objectsIn(const CellAddress& address) {
    std::vector<ShownObject> result;
    if (const CellView* view = snapshot_.states->find(address)) {
        for (const CellAddress& cell : cellsShownBy(*view)) {
            visitObjects(
                cell, view->shownLod, [](const PlacedObject&) { return true; },
                [&result](ShownObject shown) { result.push_back(std::move(shown)); });
        }
    }
    return result;
}

std::optional<ShownObject> ObjectShapes::findInline(int grouping, int index, const Vec3& around) {
    const Grid& grid = snapshot_.scene->grids[grouping];
    const std::vector<InlineObject>& listed = snapshot_.scene->world->groupings[grouping].source.objects;
    if (index < 0 || index >= std::ssize(listed)) {
        return std::nullopt;
    }
    const Vec3& position = listed[index].position;
    const GridCell home = grid.gridCell(grid.cellAt(position));
    std::optional<ShownObject> best;
    const auto consider = [&](ShownObject shown) {
        shown.distance = length(shown.box.pivot - around);
        if (shown.inlineIndex == index && (!best || shown.distance < best->distance)) {
            best = std::move(shown);
        }
    };
    for (const CellView& view : snapshot_.states->cells) {
        if (view.address.grouping == grouping && grid.gridCell(view.address.cell) == lowestCell(home, view.span) &&
            !grid.isDisabled(home)) {
            const CellAddress address{grouping,
                                      CellBlock{firstPlaceOf(home)}.movedBy(grid.repeatOffset(view.address.cell)).min};
            visitObjects(
                address, view.shownLod, [&](const PlacedObject& object) { return object.position == position; },
                consider);
        }
    }
    return best;
}

std::optional<ShownObject> ObjectShapes::pickAlong(const Vec3& start, const Vec3& direction, double pixelSize,
                                                   const Filter& shows) {
    // Heights are costly to find, so the first test leaves out the axis that a grid does not use.
    const auto gap = [&](const Grid& grid, const Vec3& point) {
        Vec3 away = point - start;
        Vec3 along = direction;
        const double slack = smallestObjectPixels * pixelSize * length(away);
        if (grid.dimensions() == 2) {
            const int unused = grid.axes() == Axes::xz ? 1 : 2;
            away[unused] = along[unused] = 0;
        }
        const double steps = dot(along, along) > 0 ? std::max(dot(away, along) / dot(along, along), 0.0) : 0;
        return length(away - along * steps) - slack;
    };
    std::optional<ShownObject> best;
    std::pair<bool, double> bestRank;
    visitNear(shows, gap, [&](ShownObject shown) {
        const double pixel = pixelSize * length(shown.box.centre() - start);
        const double longest = shown.box.longestSide();
        const AssetModel* model = modelOf(shown.address.grouping, shown.object.asset);
        std::optional<double> distance = shown.box.grownTo(smallestObjectPixels * pixel).hit(start, direction);
        if (distance && model != nullptr && longest > 4 * smallestObjectPixels * pixel) {
            distance = hitModel(model->levels.front().mesh, shown, start, direction);
        }
        if (!distance || *distance == 0) { // the camera is inside it
            return;
        }
        const bool hollow = model == nullptr && shown.object.bounds && longest > hollowBoundsPixels * pixel;
        if (const std::pair rank(hollow, hollow ? longest : *distance); !best || rank < bestRank) {
            shown.distance = *distance;
            best = std::move(shown);
            bestRank = rank;
        }
    });
    return best;
}

std::optional<ShownObject> ObjectShapes::pickOnMap(const Vec3& point, int upward, double metresPerPixel,
                                                   const Filter& shows) {
    const double reach = smallestObjectPixels * metresPerPixel;
    const auto apart = [&](const Vec3& other) { return std::hypot(other.x - point.x, other[upward] - point[upward]); };
    const auto gap = [&](const Grid&, const Vec3& other) { return apart(other) - reach; };
    const auto rank = [reach](const ShownObject& shown) {
        return std::pair(std::max(shown.box.longestSide(), 2 * reach), shown.distance);
    };
    std::optional<ShownObject> best;
    visitNear(shows, gap, [&](ShownObject shown) {
        const int depth = 3 - upward;
        Vec3 start = point;
        Vec3 direction;
        start[depth] = shown.box.bounds().min[depth] - 1;
        direction[depth] = 1;
        shown.distance = apart(shown.box.centre());
        if ((shown.distance <= reach || shown.box.hit(start, direction)) && (!best || rank(shown) < rank(*best))) {
            best = std::move(shown);
        }
    });
    return best;
}

} // namespace farfield
