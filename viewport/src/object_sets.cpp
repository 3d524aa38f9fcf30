#include "object_sets.h"

#include "farfield/world/tables.h"
#include "gpu.h"

#include <QElapsedTimer>

namespace farfield {
namespace {

constexpr qint64 millisecondsPerSync = 8;

VertexColour toBytes(const QColor& colour) {
    const auto byte = [](int channel) { return static_cast<std::uint8_t>(channel); };
    return {byte(colour.red()), byte(colour.green()), byte(colour.blue()), byte(colour.alpha())};
}

const AssetCatalog* catalogOf(const SceneData& scene) {
    const auto grid = std::ranges::find_if(scene.grids, [](const Grid& each) { return each.objects() != nullptr; });
    return grid != scene.grids.end() ? &grid->objects()->catalog() : nullptr;
}

bool haveSameSurroundings(const SceneData& a, const SceneData& b) {
    const AssetCatalog* first = catalogOf(a);
    const AssetCatalog* second = catalogOf(b);
    const Grouping& land = a.world->groupings[a.mainGrouping];
    const Grouping& otherLand = b.world->groupings[b.mainGrouping];
    return first != nullptr && second != nullptr && first->table() == second->table() &&
           first->listed() == second->listed() && a.terrain[a.mainGrouping] == b.terrain[b.mainGrouping] &&
           a.world->origin == b.world->origin && a.world->endless == b.world->endless && land.grid == otherLand.grid &&
           land.lods.front().resolution == otherLand.lods.front().resolution;
}

/// Objects keep their own colours while cells are coloured by LOD, but for a hint in the chosen grouping.
VertexColour tintOf(const CellView& cell, const ViewOptions& options, bool isActive) {
    const int strength = options.colourBy == ColourBy::nothing ? 0
                         : options.colourBy != ColourBy::lod   ? 170
                         : isActive                            ? 36
                                                               : 0;
    return toBytes(withAlpha(colourOf(cell, options.colourBy), strength));
}

DrawnObject drawnAs(const PlacedObject& object, const OrientedBox& box) {
    return {.pivot = box.pivot,
            .axes = {gpu::toFloats(box.rotation.apply({1, 0, 0})), gpu::toFloats(box.rotation.apply({0, 1, 0})),
                     gpu::toFloats(box.rotation.apply({0, 0, 1}))},
            .scale = gpu::toFloats(object.scale),
            .middle = gpu::toFloats(box.local.centre()),
            .halfSize = gpu::toFloats(box.local.size() * 0.5),
            .toMiddle = gpu::toFloats(box.rotation.apply(box.local.centre())),
            .longestSide = static_cast<float>(box.longestSide()),
            .radius = static_cast<float>(length(box.local.size()) / 2),
            .hasBounds = object.bounds.has_value()};
}

/// Puts the objects on the terrain, and finds the sphere around them.
void putOnGround(DrawnSet& set, const ObjectSets::Ground& ground) {
    Bounds bounds{{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};
    for (DrawnObject& object : set.objects) {
        const std::optional<double>& above = object.footing.aboveTerrain;
        const std::optional<double> height = above ? ground(object.pivot) : std::nullopt;
        object.pivot.y = height && above ? *height + *above : object.footing.height;
        for (int axis = 0; axis < 3; ++axis) {
            const double middle = object.pivot[axis] + object.toMiddle[axis];
            bounds.min[axis] = std::min(bounds.min[axis], middle - object.radius);
            bounds.max[axis] = std::max(bounds.max[axis], middle + object.radius);
        }
    }
    set.centre = set.objects.empty() ? Vec3{} : bounds.centre();
    set.radius = set.objects.empty() ? 0 : length(bounds.size()) / 2;
}

} // namespace

void ObjectSets::clear() {
    sets_.clear();
    scene_.reset();
    pending_ = false;
    loader_.use(nullptr);
    syncedModels_ = loader_.version();
}

void ObjectSets::setScene(const std::shared_ptr<const SceneData>& scene) {
    if (scene != scene_) {
        surroundings_ += scene_ != nullptr && haveSameSurroundings(*scene, *scene_) ? 0 : 1;
        scene_ = scene;
        loader_.use(scene->models);
    }
}

ObjectSets::Inputs ObjectSets::inputsOf(const CellView& cell) const {
    const Grid& grid = scene_->grids[cell.address.grouping];
    const LodGroup& lod = scene_->world->groupings[cell.address.grouping].lods[cell.shownLod - 1];
    return {grid.objects()->hash(cell.shownLod, grid.gridCell(cell.address.cell)),
            lod.minSize,
            lod.simplify,
            ObjectShapes::repeatShift(grid, cell.address.cell),
            scene_->floor(cell.address.grouping),
            surroundings_};
}

void ObjectSets::make(Entry& entry, const PreviewSnapshot& snapshot, const CellView& cell) {
    struct Look {
        int model = -1;
        VertexColour colour{};
        bool isReady = true;
    };
    const Grid& grid = scene_->grids[cell.address.grouping];
    DrawnSet& set = entry.set;
    set.objects.clear();
    set.models.clear();
    entry.models.reset();
    entry.lacksModels = false;
    const auto lookOf = [&](const Asset& asset) {
        entry.models = asset.model.empty() ? entry.models : loader_.version();
        const std::optional<std::shared_ptr<const AssetModel>> model = loader_.find(asset.model);
        if (!model || *model == nullptr) {
            return Look{-1, toBytes(assetColour(asset.name)), model.has_value()};
        }
        set.models.push_back(*model);
        return Look{static_cast<int>(set.models.size()) - 1, (*model)->meanColour};
    };
    const ObjectShapes shapes(snapshot);
    const Vec3 shift = ObjectShapes::repeatShift(grid, cell.address.cell);
    std::unordered_map<int, Look> looks;
    for (const PlacedObject& object : grid.objects()->objects(cell.shownLod, grid.gridCell(cell.address.cell))) {
        const auto [known, added] = looks.try_emplace(object.asset);
        Look& look = known->second;
        look = added ? lookOf(grid.objects()->catalog()[object.asset]) : look;
        entry.lacksModels = entry.lacksModels || !look.isReady;
        if (look.isReady) {
            const AssetModel* model = look.model >= 0 ? set.models[look.model].get() : nullptr;
            DrawnObject& drawn = set.objects.emplace_back(drawnAs(object, ObjectShapes::boxInLevel(object, model)));
            drawn.pivot = drawn.pivot + shift;
            drawn.model = look.model;
            drawn.colour = look.colour;
            drawn.footing = shapes.footingOf(object, cell.address);
        }
    }
    // Tables are often sorted by asset or by place, so those of one size are shuffled, for thinning to be even.
    const auto rank = [](const DrawnObject& object) {
        const double noise = object.pivot.x * 137.508 + object.pivot.z * 61.803 + object.pivot.y * 7.31;
        return std::pair(object.longestSide, noise - std::floor(noise));
    };
    std::ranges::sort(set.objects, std::greater(), rank);
}

void ObjectSets::sync(const PreviewSnapshot& snapshot, const ViewOptions& options, const Camera& camera,
                      const Ground& ground, bool groundChanged, const std::set<int>& waiting) {
    setScene(snapshot.scene);
    syncedModels_ = loader_.version();
    const Visibility visibility(*scene_, options);
    const int active = options.activeGrouping(*scene_);
    std::vector<std::pair<double, const CellView*>> outdated;
    for (const CellView& cell : snapshot.states->cells) {
        const int grouping = cell.address.grouping;
        if (scene_->grids[grouping].objects() == nullptr || cell.shownLod == 0 || !visibility.shows(cell.address) ||
            cell.shownLod > scene_->world->groupings[grouping].lods.size()) {
            continue;
        }
        Entry& entry = sets_[cell.block()];
        entry.shown = true;
        entry.set.tint = tintOf(cell, options, grouping == active);
        if (fitsLod(cell.block(), cell.shownLod, *scene_) &&
            (entry.inputs != inputsOf(cell) || entry.models.value_or(syncedModels_) != syncedModels_)) {
            outdated.emplace_back(length(boundsOf(cell.block(), *scene_).centre() - camera.target), &cell);
        }
        if (groundChanged) {
            putOnGround(entry.set, ground);
        }
    }

    std::ranges::sort(outdated);
    QElapsedTimer clock;
    clock.start();
    pending_ = false;
    for (const auto& [distance, cell] : outdated) {
        if (clock.elapsed() >= millisecondsPerSync) {
            pending_ = true;
            break;
        }
        Entry& entry = sets_[cell->block()];
        make(entry, snapshot, *cell);
        entry.inputs = inputsOf(*cell);
        putOnGround(entry.set, ground);
    }
    changeOver(waiting);
}

void ObjectSets::changeOver(const std::set<int>& waiting) {
    Changeover changeover;
    keepsWaiting_ = false;
    for (const auto& [block, entry] : sets_) {
        if (entry.shown && !entry.inputs) {
            changeover.lacks(block);
        }
        if (entry.shown && (!entry.inputs || entry.lacksModels) && waiting.contains(block.address.grouping)) {
            keepsWaiting_ = true;
        }
    }
    for (auto entry = sets_.begin(); entry != sets_.end();) {
        const bool stays = entry->second.shown || (entry->second.drawn && changeover.keeps(entry->first));
        entry = stays ? std::next(entry) : sets_.erase(entry);
    }
    for (auto& [block, entry] : sets_) {
        entry.drawn = !std::exchange(entry.shown, false) ||
                      (entry.inputs && !changeover.holdsBack(block) && !waiting.contains(block.address.grouping));
    }
}

} // namespace farfield
