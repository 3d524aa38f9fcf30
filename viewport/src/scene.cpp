#include "scene.h"

#include "backdrop.h"
#include "farfield/world/tables.h"
#include "seams.h"

#include <Qt3DCore/QEntity>

namespace farfield {
namespace {

/// Past this many cells they are too small for their sides to show.
constexpr std::size_t maxBoxes = 3000;

/// The corners, in order, of bounds that are flat along y or z, scaled by `share` around their centre.
std::array<Vec3, 4> cornersOf(const Bounds& flat, double share = 1) {
    const Vec3 half = flat.size() * (share / 2);
    const Vec3 other{-half.x, half.y, half.z};
    return {flat.centre() - half, flat.centre() - other, flat.centre() + half, flat.centre() + other};
}

} // namespace

Scene::Scene(const gpu::RenderRoots& roots, std::function<void()> onTerrainArrived, ModelLoader::Listener modelListener)
    : solidRoot_(std::make_unique<Qt3DCore::QEntity>()),
      overlayRoot_(std::make_unique<Qt3DCore::QEntity>()),
      floor_(flatGeometry(solidRoot_.get(), roots.floor, gpu::Geometry::Primitive::triangles)),
      triangles_(flatGeometry(solidRoot_.get(), roots.flat, gpu::Geometry::Primitive::triangles)),
      lines_(flatGeometry(solidRoot_.get(), roots.flat, gpu::Geometry::Primitive::lines)),
      canvas_(overlayRoot_.get(), roots.screen),
      meshes_(roots, solidRoot_.get(), std::move(onTerrainArrived)),
      objectSets_(std::move(modelListener)),
      objects_(roots, solidRoot_.get()) {
    // Parented last: Qt 3D 6.4 can miss nodes that are added below one that it has only just been given, and then
    // crashes.
    solidRoot_->setParent(roots.solids);
    overlayRoot_->setParent(roots.overlay);
}

Scene::~Scene() = default;

void Scene::show(std::shared_ptr<const PreviewSnapshot> snapshot, const ViewOptions& options) {
    const bool sameScene = snapshot != nullptr && snapshot_ != nullptr && snapshot->scene == snapshot_->scene;
    const bool changed = !sameScene || options != options_;
    stale_ = stale_ || changed || snapshot->states != snapshot_->states;
    snapshot_ = std::move(snapshot);
    options_ = options;
    if (!sameScene) {
        relief_.reset();
    }
    if (snapshot_ == nullptr) {
        meshes_.clear();
        objectSets_.clear();
        objectCamera_.reset();
        return;
    }
    const SceneData& scene = *snapshot_->scene;
    active_ = options.activeGrouping(scene);
    if (!sameScene) {
        seams_.reset();
        floors_.clear();
        for (int grouping = 0; grouping < std::ssize(scene.grids); ++grouping) {
            floors_.push_back(scene.floor(grouping));
        }
        hasLayers_ = std::any_of(scene.grids.begin(), scene.grids.end(),
                                 [](const Grid& grid) { return grid.axes() == Axes::xyz; });
    }
    if (changed) {
        syncRelief();
    }
}

void Scene::syncRelief() {
    const SceneData& scene = *snapshot_->scene;
    const MeshStore* terrain = scene.terrain[scene.mainGrouping].get();
    const bool wanted = options_.relief && terrain != nullptr && Visibility(scene, options_).shows(scene.mainGrouping);
    if (wanted != (relief_ != nullptr)) {
        relief_ = wanted ? Relief::of(terrain->field(), scene.grids[scene.mainGrouping]) : nullptr;
        seams_.reset();
    }
}

Vec3 Scene::compose(const Camera& camera) {
    if (snapshot_ == nullptr) {
        floor_.setVertices(std::vector<FlatVertex>());
        triangles_.setVertices(std::vector<FlatVertex>());
        lines_.setVertices(std::vector<FlatVertex>());
        return origin_;
    }
    // Floats are exact enough within this many camera distances of the origin.
    if (length(camera.target - origin_) > 8 * camera.distance) {
        origin_ = camera.target;
        seams_.reset();
        stale_ = true;
    }
    const EndlessCell focus = activeGrid().cellAt(camera.target);
    const bool moved = std::exchange(focus_, focus) != focus;
    const bool rechooses =
        meshes_.isOverLimit() && (moved || std::abs(std::log(camera.distance / lastSyncDistance_)) > 0.1);
    const bool syncs = stale_ || rechooses || meshes_.hasPending();
    bool groundChanged = false;
    if (syncs) {
        lastSyncDistance_ = camera.distance;
        if (meshes_.sync(*snapshot_, options_, camera)) {
            seams_.reset();
        }
        groundChanged = !seams_;
        buildSolids();
    }
    if (stale_ || groundChanged || objectSets_.hasPending()) {
        objectSets_.sync(
            *snapshot_, options_, camera, [this](const Vec3& point) { return terrainHeight(point); }, groundChanged);
        objectCamera_.reset();
    }
    if (stale_) {
        buildFloor();
    }
    if (syncs || meshes_.isFading()) {
        meshes_.applyMaterials(origin_, options_);
    }
    if (std::exchange(stale_, false) || moved || (groundChanged && activeGrid().objects() != nullptr)) {
        buildLines();
    }
    return origin_;
}

void Scene::composeObjects(const Camera& camera, double pixelRatio) {
    if (std::exchange(objectCamera_, camera) != camera || objects_.hasPending()) {
        objects_.draw(objectSets_, camera, origin_, pixelRatio);
    }
}

const ShownGround* Scene::ground() const {
    const bool known = snapshot_ != nullptr && snapshot_->scene->mainGrouping < std::ssize(meshes_.grounds());
    return known ? &meshes_.grounds()[snapshot_->scene->mainGrouping] : nullptr;
}

Bounds Scene::footprint(const CellAddress& address) const {
    const Grid& grid = snapshot_->scene->grids[address.grouping];
    Bounds bounds = grid.bounds(address.cell);
    if (grid.axes() != Axes::xy) {
        bounds.min.y = bounds.max.y = grid.axes() == Axes::xz ? floors_[address.grouping] : bounds.min.y;
    }
    return bounds;
}

void Scene::buildSolids() {
    if (!seams_) {
        seams_.emplace(origin_);
        for (const ShownGround& shown : meshes_.grounds()) {
            addSeams(shown, *seams_);
        }
        if (relief_ != nullptr && ground() != nullptr) {
            relief_->addTo(*seams_, *ground());
        }
    }
    FlatBatch batch = *seams_;
    const SceneData& scene = *snapshot_->scene;
    const CellStates& states = *snapshot_->states;
    const Visibility visibility(scene, options_);
    const auto needsPlaceholder = [&](const CellAddress& address) {
        return visibility.shows(address) && scene.grids[address.grouping].objects() == nullptr &&
               !meshes_.covers(address);
    };
    for (const CellView& cell : states.cells) {
        if (cell.shownLod != 0 && needsPlaceholder(cell.address)) {
            const bool dimmed = options_.colourBy != ColourBy::nothing &&
                                scene.grids[cell.address.grouping].isRepeat(cell.address.cell);
            addPlaceholder(batch, cell.address,
                           blend(colourOf(cell, options_.colourBy), backdropColour(), dimmed ? 0.3 : 0.12),
                           states.cells.size() > maxBoxes);
        }
    }
    const CellAddress* last = nullptr;
    for (const UnusedSet& set : states.unusedSets) {
        const CellView* cell = states.find(set.address);
        const bool again = last != nullptr && *last == set.address;
        last = &set.address;
        if (options_.marks && !again && set.kind != UnusedSet::Kind::cancelled &&
            (cell == nullptr || cell->shownLod == 0) && needsPlaceholder(set.address)) {
            addPlaceholder(
                batch, set.address,
                blend(lodColour(set.lod), backdropColour(), set.kind == UnusedSet::Kind::marked ? 0.87 : 0.72), true);
        }
    }
    triangles_.setVertices(batch.vertices());
}

/// The main grouping's cells are slabs. Others are smaller blocks that stand on those, or on the terrain.
void Scene::addPlaceholder(FlatBatch& batch, const CellAddress& address, const QColor& colour, bool plain) const {
    const SceneData& scene = *snapshot_->scene;
    const Axes axes = scene.grids[address.grouping].axes();
    const bool isMain = address.grouping == scene.mainGrouping;
    const Bounds bounds = axes == Axes::xyz ? scene.grids[address.grouping].bounds(address.cell) : footprint(address);
    if (plain && isMain && axes != Axes::xyz) {
        batch.addQuad(cornersOf(bounds, 0.92), colour);
        return;
    }
    const Vec3 half = bounds.size() * (axes == Axes::xyz ? (plain ? 0.16 : 0.27)
                                       : isMain          ? 0.46
                                                         : 0.28 / (1 + 0.3 * address.grouping));
    const Vec3 centre = axes == Axes::xz ? onGround(bounds.centre()) : bounds.centre();
    Bounds box{centre - half, centre + half};
    const double thickness = isMain ? half.x * 0.06 : bounds.size().x * (0.16 + 0.05 * address.grouping);
    if (isMain && scene.hasObjects && axes != Axes::xyz) { // beneath or behind the objects, which it would bury
        (axes == Axes::xz ? box.min.y : box.max.z) += axes == Axes::xz ? -thickness : thickness;
    } else if (axes == Axes::xz) {
        box.min.y -= hasRelief() && !isMain ? thickness : 0;
        box.max.y += thickness;
    } else if (axes == Axes::xy) {
        box.min.z -= thickness * (isMain ? 1 : 0.2);
    }
    batch.addBox(box, colour, axes == Axes::xy ? 2 : 1);
}

void Scene::buildFloor() {
    FlatBatch batch(origin_);
    const SceneData& scene = *snapshot_->scene;
    const Visibility visibility(scene, options_);
    const bool hasTiles = scene.grids[scene.mainGrouping].objects() != nullptr && activeGrid().dimensions() == 2;
    const QColor slate(0x6C, 0x7A, 0x90);
    const auto addTile = [&](const CellAddress& address, const QColor& colour, double fade) {
        if (hasTiles && address.grouping == active_ && visibility.shows(address)) {
            batch.addQuad(cornersOf(footprint(address)), blend(blend(colour, slate, 0.6), backdropColour(), fade));
        }
    };
    // Of two tiles in one place, the first is seen.
    for (const CellView& cell : snapshot_->states->cells) {
        if (cell.shownLod != 0) {
            addTile(cell.address, colourOf(cell, options_.colourBy), 0.7);
        }
    }
    for (const UnusedSet& set : snapshot_->states->unusedSets) {
        const CellView* cell = snapshot_->states->find(set.address);
        if (options_.marks && set.kind != UnusedSet::Kind::cancelled && (cell == nullptr || cell->shownLod == 0)) {
            addTile(set.address, lodColour(set.lod), set.kind == UnusedSet::Kind::marked ? 0.94 : 0.88);
        }
    }
    floor_.setVertices(batch.vertices());
}

void Scene::addOutline(FlatBatch& lines, const CellAddress& address, const QColor& colour, double share) const {
    const std::array<Vec3, 4> corners = cornersOf(footprint(address), share);
    const bool onLand = activeGrid().axes() == Axes::xz;
    const double width = length(corners[1] - corners[0]);
    const int steps = onLand && hasRelief() ? std::clamp(static_cast<int>(width * 200 / lastSyncDistance_), 2, 32) : 1;
    for (int side = 0; side < 4; ++side) {
        for (int end = 1; end <= 2 * steps; ++end) {
            const int step = end / 2;
            const Vec3 point =
                corners[side] + (corners[(side + 1) % 4] - corners[side]) * (static_cast<double>(step) / steps);
            // Lifted, so that the ground between two points does not hide it.
            lines.add(onLand ? onGround(point) + Vec3{0, width / steps / 8 * (steps > 1 ? 1 : 0.01), 0} : point,
                      colour);
        }
    }
}

void Scene::buildLines() {
    FlatBatch batch(origin_);
    const Grid& grid = activeGrid();
    const std::int64_t layer = grid.dimensions() == 3 ? options_.layer : 1;
    addGridLines(grid, {focus_.row, focus_.column, layer}, footprint({active_, {1, 1, layer}}).min.y, batch);
    const Visibility visibility(*snapshot_->scene, options_);
    const double smallest = lastSyncDistance_ / 150; // about eight pixels
    for (const CellView& cell : snapshot_->states->cells) {
        const bool ofObjects = snapshot_->scene->grids[cell.address.grouping].objects() != nullptr;
        if ((ofObjects ? cell.address.grouping != active_ : cell.shownLod != 0) || !visibility.shows(cell.address) ||
            footprint(cell.address).size().x <= smallest) {
            continue;
        }
        if (cell.shownLod != 0 && options_.outlines) {
            addOutline(batch, cell.address,
                       blend(colourOf(cell, options_.colourBy), backdropColour(), hasRelief() ? 0 : 0.5), 0.97);
        } else if (cell.shownLod == 0 && options_.marks) {
            const QColor colour =
                blend(cell.progress == Progress::failed ? Qt::red : lodColour(cell.wantedLod), backdropColour(), 0.35);
            if (ofObjects) {
                addOutline(batch, cell.address, colour, 0.7);
                continue;
            }
            const std::array<Vec3, 4> corners = cornersOf(footprint(cell.address), 0.88);
            for (const int corner : {0, 1, 1, 2, 2, 3, 3, 0}) {
                batch.add(corners[corner], colour);
            }
        }
    }
    lines_.setVertices(batch.vertices());
}

std::optional<double> Scene::terrainHeight(const Vec3& point) const {
    const std::optional<double> loaded = ground() != nullptr ? ground()->heightAt(point) : std::nullopt;
    return !loaded && relief_ != nullptr ? relief_->heightAt(point) : loaded;
}

Vec3 Scene::onSurface(Vec3 point) const {
    const std::optional<double> height = terrainHeight(point);
    point.y = height && !hasLayers_ ? *height : point.y;
    return point;
}

Vec3 Scene::onGround(Vec3 point) const {
    if (snapshot_ != nullptr && snapshot_->scene->grids[snapshot_->scene->mainGrouping].axes() == Axes::xz) {
        point.y = terrainHeight(point).value_or(floors_[snapshot_->scene->mainGrouping]);
    }
    return point;
}

std::optional<double> Scene::hitTerrain(const Ray& ray) const {
    if (ground() == nullptr) {
        return std::nullopt;
    }
    const std::optional<double> loaded = ground()->hit(ray);
    const std::optional<double> unloaded = relief_ != nullptr ? relief_->hit(ray, *ground()) : std::nullopt;
    return unloaded && (!loaded || *unloaded < *loaded) ? unloaded : loaded;
}

std::optional<Vec3> Scene::pick(const Ray& ray, const std::optional<Vec3>& plane) const {
    if (snapshot_ == nullptr) {
        return std::nullopt;
    }
    const Axes axes = activeGrid().axes();
    const bool keepsHeight = axes != Axes::xz || (plane && hasLayers_);
    if (const std::optional<double> distance = keepsHeight ? std::nullopt : hitTerrain(ray)) {
        return onGround(ray.at(*distance));
    }
    const int component = axes == Axes::xy ? 2 : 1;
    const double level = options_.layerHeight(*snapshot_->scene).value_or(footprint({active_, {}}).min[component]);
    return ray.meet(component, plane ? (*plane)[component] : level);
}

std::vector<Vec3> Scene::extentOfNearObjects() const {
    const SceneData& scene = *snapshot_->scene;
    const std::vector<Actor>& actors = snapshot_->actors;
    if (!scene.hasObjects || actors.empty() || actors.front().isCamera) {
        return {};
    }
    const Vec3 player = onSurface(actors.front().position);
    std::vector<std::pair<double, std::int64_t>> cells; // the metres to each cell's far side, and its objects
    std::int64_t total = 0;
    for (const CellView& cell : snapshot_->states->cells) {
        const Grid& grid = scene.grids[cell.address.grouping];
        if (grid.objects() == nullptr || cell.wantedLod == 0 ||
            cell.wantedLod > scene.world->groupings[cell.address.grouping].lods.size()) {
            continue;
        }
        const Bounds bounds = grid.bounds(cell.address.cell);
        const auto metresFrom = [&](const Actor& actor) {
            const Vec3 away = bounds.centre() - actor.position;
            return std::hypot(away.x, away[grid.component(0)], grid.dimensions() == 3 ? away.y : 0);
        };
        if (&*std::ranges::min_element(actors, {}, metresFrom) == &actors.front()) {
            total += cells
                         .emplace_back(metresFrom(actors.front()) + bounds.size().x / 2,
                                       grid.objects()->count(cell.wantedLod, grid.gridCell(cell.address.cell)))
                         .second;
        }
    }
    if (total == 0) {
        return {};
    }
    // As far as the nearer half of them reach. With no land to look at, the edge of what is loaded should show too.
    const double share = scene.terrain[scene.mainGrouping] != nullptr ? 0.5 : 0.85;
    std::ranges::sort(cells);
    double left = share * static_cast<double>(total);
    const double reach = std::ranges::find_if(cells, [&left](const auto& cell) {
                             return (left -= static_cast<double>(cell.second)) <= 0;
                         })->first;
    const int upward = activeGrid().component(0);
    std::vector<Vec3> points{player};
    for (const auto& [east, up] : {std::pair{-1, 0}, {1, 0}, {0, -1}, {0, 1}}) {
        Vec3 point = player;
        point.x += east * reach;
        point[upward] += up * reach;
        points.push_back(onSurface(point));
    }
    return points;
}

std::vector<Vec3> Scene::extent() const {
    std::vector<Vec3> points;
    const std::vector<CellView>& cells = snapshot_->states->cells;
    // A handful of cells would fill the view, and leave nowhere to drag to.
    const double spread = cells.size() < 16 ? 3 : 1;
    for (const CellView& cell : cells) {
        const std::array<Vec3, 4> corners = cornersOf(footprint(cell.address), spread);
        points.insert(points.end(), corners.begin(), corners.end());
        const ShownCell* shown = ground() != nullptr && cell.address.grouping == snapshot_->scene->mainGrouping
                                     ? ground()->find(cell.address.cell)
                                     : nullptr;
        points.push_back(shown != nullptr
                             ? shown->top()
                             : snapshot_->scene->grids[cell.address.grouping].bounds(cell.address.cell).max);
    }
    const CellBlock start = activeGrid().clip({{}, {32, 32, 1}});
    for (const EndlessCell& corner :
         {start.min, start.max, {start.min.row, start.max.column}, {start.max.row, start.min.column}}) {
        if (const std::array<Vec3, 4> corners = cornersOf(footprint({active_, corner})); cells.empty()) {
            points.insert(points.end(), corners.begin(), corners.end());
        }
    }
    return points;
}

} // namespace farfield
