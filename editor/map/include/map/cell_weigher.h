#pragma once

#include "farfield/preview/scene_data.h"

#include <QObject>
#include <QThreadPool>

#include <atomic>

namespace farfield {

/// What each cell of a grouping of objects weighs alone: its best LOD's set, with all the assets that it needs.
struct WeighedCells {
    std::shared_ptr<const SceneData> scene;
    int grouping = 0;
    /// Sorted by cell.
    std::vector<std::pair<GridCell, Bytes>> cells{};
    Bytes heaviest = 0;
};

/// Weighs cells on a worker, since a large level takes a while.
class CellWeigher : public QObject {
    Q_OBJECT

public:
    CellWeigher();
    ~CellWeigher() override;

    /// Starts weighing these cells, unless it has already. Returns the last result, which may be an older one or null.
    std::shared_ptr<const WeighedCells> weigh(const std::shared_ptr<const SceneData>& scene, int grouping);
    bool isBusy() const { return busy_; }

signals:
    void arrived();

private:
    std::shared_ptr<const WeighedCells> weights_;
    bool busy_ = false;
    std::atomic<bool> stopping_ = false;
    QThreadPool worker_;
};

} // namespace farfield
