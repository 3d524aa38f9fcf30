#include "scene.h"

#include "backdrop.h"
#include "seams.h"

#include <Qt3DCore/QEntity>

namespace farfield {
namespace {

constexpr double fadeMilliseconds = 350;

gpu::Geometry flatGeometry(Qt3DCore::QEntity* parent, Qt3DRender::QEffect* effect, gpu::Geometry::Primitive primitive) {
    auto* entity = new Qt3DCore::QEntity(parent);
    gpu::addMaterial(entity, effect);
    return {entity,
            primitive,
            sizeof(FlatVertex),
            {{"position", Qt3DCore::QAttribute::Float, 3, offsetof(FlatVertex, position)},
             {"colour", Qt3DCore::QAttribute::UnsignedByte, 4, offsetof(FlatVertex, colour)}}};
}

std::optional<Mark> markOf(const WorldCell& cell) {
    switch (cell.progress) {
    case Progress::queued:
    case Progress::awaitingRetry:
        return Mark::queued;
    case Progress::loading:
    case Progress::ready:
        return Mark::loading;
    case Progress::failed:
        return Mark::failed;
    case Progress::none:
        break;
    }
    return cell.wantedLod == 0 ? std::optional(Mark::held) : std::nullopt;
}

} // namespace

Scene::Scene(Streamer& streamer, const Sources& sources, const gpu::Stage& stage)
    : streamer_(streamer),
      solidRoot_(std::make_unique<Qt3DCore::QEntity>()),
      overlayRoot_(std::make_unique<Qt3DCore::QEntity>()),
      terrainEffect_(stage.terrain),
      triangles_(flatGeometry(solidRoot_.get(), stage.flat, gpu::Geometry::Primitive::triangles)),
      lines_(flatGeometry(solidRoot_.get(), stage.flat, gpu::Geometry::Primitive::lines)),
      sprites_(overlayRoot_.get(), stage.sprite) {
    for (const std::shared_ptr<ChunkSource>& source : sources) {
        const Grid& grid = streamer.engine().grid(static_cast<int>(grounds_.size()));
        const Bounds first = grid.bounds(EndlessCell{});
        double floor = first.min.y;
        if (const auto* terrain = dynamic_cast<const TerrainSource*>(source.get())) {
            floor += terrain->field().range().min - first.size().x / 20;
            main_ = std::exchange(hasTerrain_, true) ? main_ : grounds_.size();
        }
        grounds_.emplace_back(grid, floor);
    }
    // Parented last: Qt 3D 6.4 can miss nodes that are added below one that it has only just been given, and then
    // crashes.
    solidRoot_->setParent(stage.solids);
    overlayRoot_->setParent(stage.overlay);
    clock_.start();
    streamer_.addListener(*this);
}

Scene::~Scene() {
    streamer_.removeListener(*this);
}

void Scene::prepare(SetId set, int lod, std::span<const std::unique_ptr<Chunk>> chunks) {
    if (const auto* chunk = dynamic_cast<const TerrainChunk*>(chunks.front().get())) {
        terrain_.try_emplace(set, *chunk, lod, terrainEffect_, solidRoot_.get());
    }
}

void Scene::onEvent(const Event& event) {
    if (event.kind == EventKind::attach) {
        attach(event);
        solidsStale_ = true;
    } else if (event.kind == EventKind::detach) {
        grounds_[event.grouping].remove(event.cell);
        fades_.erase(event.set);
        if (const auto entity = terrain_.find(event.set); entity != terrain_.end()) {
            entity->second.hide();
        }
        solidsStale_ = true;
    } else if (event.kind == EventKind::free) {
        terrain_.erase(event.set);
    }
}

void Scene::attach(const Event& event) {
    const auto* chunk = dynamic_cast<const TerrainChunk*>(streamer_.chunk(event.set));
    const ShownCell& cell = grounds_[event.grouping].add(event.cell, event.lod, event.set, chunk);
    if (chunk != nullptr) {
        terrain_.at(event.set).showAt(cell.bounds.min - origin_);
        fades_[event.set] = clock_.elapsed();
    }
}

void Scene::setOptions(const ViewOptions& options) {
    options_ = options;
    for (auto& [set, entity] : terrain_) {
        setStrengths(entity, 0);
    }
    solidsStale_ = stateStale_ = true;
}

void Scene::setStrengths(TerrainEntity& entity, double flash) const {
    entity.setStrengths(options_.lodTint ? static_cast<float>(0.23 + 0.45 * flash) : 0, options_.outlines ? 0.6F : 0);
}

void Scene::advanceFades() {
    for (auto fade = fades_.begin(); fade != fades_.end();) {
        const double left = std::max(0.0, 1 - static_cast<double>(clock_.elapsed() - fade->second) / fadeMilliseconds);
        setStrengths(terrain_.at(fade->first), left);
        fade = left == 0 ? fades_.erase(fade) : std::next(fade);
    }
}

void Scene::placeAll() {
    for (const ShownGround& ground : grounds_) {
        for (const auto& [index, cell] : ground.cells()) {
            if (cell.terrain != nullptr) {
                terrain_.at(cell.set).showAt(cell.bounds.min - origin_);
            }
        }
    }
    solidsStale_ = stateStale_ = true;
}

Vec3 Scene::compose(const Camera& camera, std::span<const Actor> actors, std::optional<int> highlighted,
                    qreal pixelRatio) {
    // Floats are exact enough within this many camera distances of the origin.
    if (length(camera.target - origin_) > 8 * camera.distance) {
        origin_ = camera.target;
        placeAll();
    }
    advanceFades();
    if (std::exchange(solidsStale_, false)) {
        buildSolids();
    }
    const EndlessCell focus = mainGround().grid().cellAt(camera.target);
    if (stateStale_ || focus != focus_) {
        focus_ = focus;
        if (std::exchange(stateStale_, false)) {
            readState();
        }
        buildLines();
    }

    sprites_.begin(origin_, pixelRatio);
    for (const PlacedMark& mark : marks_) {
        sprites_.addMark(mark.point, mark.mark, mark.lod, mark.column);
    }
    for (int place = 0; place < std::ssize(actors); ++place) {
        sprites_.addActor(onSurface(actors[place].position), actors[place], place == highlighted);
    }
    sprites_.end();
    return origin_;
}

void Scene::buildSolids() {
    FlatBatch batch(origin_);
    for (int grouping = 0; grouping < std::ssize(grounds_); ++grouping) {
        addSeams(grounds_[grouping], batch);
        for (const auto& [index, cell] : grounds_[grouping].cells()) {
            if (cell.terrain == nullptr) {
                batch.addBox(placeholderBox(grouping, cell),
                             blend(lodColour(0), lodColour(cell.lod), options_.lodTint ? 0.85 : 0));
            }
        }
    }
    triangles_.setVertices(batch.vertices());
}

/// The main grouping's cells are slabs. Others are smaller blocks that stand on those, or on the terrain.
Bounds Scene::placeholderBox(int grouping, const ShownCell& cell) const {
    const Axes axes = grounds_[grouping].grid().axes();
    const bool isMain = static_cast<std::size_t>(grouping) == main_;
    const Vec3 half = cell.bounds.size() * (axes == Axes::xyz ? 0.25 : isMain ? 0.46 : 0.2 / (1 + 0.3 * grouping));
    const Vec3 centre = axes == Axes::xz ? onSurface(cell.bounds.centre()) : cell.bounds.centre();
    Bounds box{centre - half, centre + half};
    const double thickness = isMain ? half.x * 0.06 : cell.bounds.size().x * (0.1 + 0.04 * grouping);
    if (axes == Axes::xz) {
        box.min.y -= hasTerrain_ ? thickness : 0;
        box.max.y += thickness;
    } else if (axes == Axes::xy) {
        box.min.z -= thickness;
    }
    return box;
}

Vec3 Scene::markPoint(int grouping, const EndlessCell& cell) const {
    const ShownGround& ground = grounds_[grouping];
    Vec3 centre = ground.grid().bounds(cell).centre();
    if (ground.grid().axes() != Axes::xz) {
        return centre;
    }
    centre.y = mainGround().floor();
    return onSurface(centre);
}

void Scene::readState() {
    marks_.clear();
    blanks_.clear();
    if (!options_.marks) {
        return;
    }
    // The marks of one cell stand side by side.
    std::map<std::pair<int, EndlessCell>, std::vector<std::pair<Mark, int>>> byCell;
    for (const WorldCell& cell : streamer_.engine().cells()) {
        if (const std::optional<Mark> mark = markOf(cell)) {
            byCell[{cell.grouping, cell.cell}].emplace_back(*mark, cell.wantedLod);
        }
        if (cell.shownLod == 0) {
            blanks_.push_back(cell);
        }
    }
    for (const PooledSet& set : streamer_.engine().pooledSets()) {
        byCell[{set.grouping, set.cell}].emplace_back(set.marked ? Mark::marked : Mark::pooled, set.lod);
    }
    for (const auto& [cell, marks] : byCell) {
        double column = (1 - static_cast<double>(marks.size())) / 2;
        for (const auto& [mark, lod] : marks) {
            marks_.push_back({markPoint(cell.first, cell.second), mark, lod, column});
            column += 1;
        }
    }
}

void Scene::buildLines() {
    FlatBatch batch(origin_);
    addGridLines(mainGround(), focus_, batch);
    for (const WorldCell& cell : blanks_) {
        const std::array<Vec3, 4> corners = footprint(grounds_[cell.grouping], cell.cell);
        const Vec3 middle = (corners[0] + corners[2]) * 0.5;
        const QColor colour =
            blend(cell.progress == Progress::failed ? Qt::red : lodColour(cell.wantedLod), backdropColour(), 0.35);
        for (const int corner : {0, 1, 1, 2, 2, 3, 3, 0}) {
            batch.add(middle + (corners[corner] - middle) * 0.88, colour);
        }
    }
    lines_.setVertices(batch.vertices());
}

Vec3 Scene::onSurface(Vec3 point) const {
    point.y = mainGround().heightAt(point).value_or(point.y);
    return point;
}

std::optional<Vec3> Scene::pick(const Ray& ray, const Vec3& fallback) const {
    if (const std::optional<double> distance = mainGround().hit(ray)) {
        return onSurface(ray.at(*distance));
    }
    const int component = mainGround().grid().axes() == Axes::xy ? 2 : 1;
    return ray.meet(component, fallback[component]);
}

Vec3 Scene::nearTheGrid(Vec3 point) const {
    const Grid& grid = mainGround().grid();
    for (int dimension = 0; dimension < 2; ++dimension) {
        if (const Axis& axis = grid.axis(dimension); !axis.endless()) {
            double& at = point[grid.component(dimension)];
            at = std::clamp(at, axis.lowerEdge(0), axis.lowerEdge(axis.count() + 2));
        }
    }
    return point;
}

std::vector<Vec3> Scene::extent() const {
    std::vector<Vec3> points;
    const std::vector<WorldCell> cells = streamer_.engine().cells();
    for (const WorldCell& cell : cells) {
        const ShownGround& ground = grounds_[cell.grouping];
        const std::array<Vec3, 4> corners = footprint(ground, cell.cell);
        const Vec3 middle = (corners[0] + corners[2]) * 0.5;
        // A handful of cells would fill the view, and leave nowhere to drag to.
        const double spread = cells.size() < 16 ? 3 : 1;
        for (const Vec3& corner : corners) {
            points.push_back(middle + (corner - middle) * spread);
        }
        const ShownCell* shown = ground.find(cell.cell);
        points.push_back(shown != nullptr ? shown->volume.max : cell.bounds.max);
    }
    return points;
}

} // namespace farfield
