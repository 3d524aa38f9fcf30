#include "map/cell_weigher.h"

#include "farfield/platform/platform.h"
#include "farfield/world/tables.h"

namespace farfield {

CellWeigher::CellWeigher() = default;

CellWeigher::~CellWeigher() {
    stopping_ = true;
    worker_.waitForDone();
}

std::shared_ptr<const WeighedCells> CellWeigher::weigh(const std::shared_ptr<const SceneData>& scene, int grouping) {
    if (busy_ || (weights_ != nullptr && weights_->scene == scene && weights_->grouping == grouping)) {
        return weights_;
    }
    busy_ = true;
    worker_.start([this, scene, grouping] {
        platform::lowerThreadPriority();
        const auto weights = std::make_shared<WeighedCells>(WeighedCells{scene, grouping});
        const Grid& grid = scene->grids[grouping];
        const SetCatalog sets(*scene->world, scene->world->groupings[grouping], grid);
        for (const GridCell& cell : grid.objects()->cells()) {
            if (stopping_ || grid.isDisabled(cell)) {
                continue;
            }
            Bytes bytes = sets.spec(1, cell).bytes;
            for (const int asset : sets.sharesAssets() ? sets.assetsOf(1, cell) : std::vector<int>()) {
                bytes += sets.assets()->bytes(asset);
            }
            weights->cells.emplace_back(cell, bytes);
            weights->heaviest = std::max(weights->heaviest, bytes);
        }
        QMetaObject::invokeMethod(
            this,
            [this, weights] {
                weights_ = weights;
                busy_ = false;
                emit arrived();
            },
            Qt::QueuedConnection);
    });
    return weights_;
}

} // namespace farfield
