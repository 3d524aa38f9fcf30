#include "common/qt_text.h"
#include "farfield/editing/structure.h"
#include "tools/placing.h"
#include "trigger_shapes.h"

namespace farfield {
namespace {

/// Sums of decimal fractions would be saved with seventeen digits.
double toMillimetres(double metres) {
    return std::round(metres * 1000) / 1000;
}

class TriggerDraw final : public Gesture {
public:
    TriggerDraw(Workbench& bench, const Vec3& corner)
        : bench_(bench), corner_(corner), item_{ItemKind::trigger, static_cast<int>(bench.world().triggers.size())} {}

    void move(const Pointer& pointer) override {
        const std::optional<Vec3> point = roundedPoint(pointer, corner_);
        if (!point) {
            return;
        }
        Bounds box;
        for (int axis = 0; axis < 3; ++axis) {
            box.min[axis] = std::min(corner_[axis], (*point)[axis]);
            box.max[axis] = std::max(corner_[axis], (*point)[axis]);
        }
        box = standingBox(bench_, box);
        std::ignore = bench_.document().previewEdit([&](Design& design) {
            Status status = insertItem(design, item_);
            design.world.triggers.back().box = box;
            return status;
        });
    }

    void finish() override {
        if (!exists(bench_.design(), item_)) { // it was a click
            placeTrigger(bench_, corner_);
            return;
        }
        bench_.document().commit(QObject::tr("Add a Trigger"));
        bench_.select(item_);
        bench_.changeFocus([](Focus& focus) { focus.tool = Tool::select; });
    }

    void cancel() override { bench_.document().revert(); }

private:
    Workbench& bench_;
    Vec3 corner_;
    Item item_;
};

/// Moves some of a trigger's sides with the mouse: all four, or those of one handle.
class TriggerDrag final : public Gesture {
public:
    TriggerDrag(Workbench& bench, const Grid& grid, const std::optional<BoxHandle>& handle, const Pointer& pointer)
        : bench_(bench),
          item_(bench.focus().item),
          before_(bench.world().triggers[item_.index].box),
          handle_(handle),
          upward_(grid.component(0)),
          plane_(footprintOf(grid, before_).centre()),
          startPixel_(pointer.pixel),
          start_(pointer.surface.pointAt(pointer.pixel, plane_)) {}

    void move(const Pointer& pointer) override {
        const bool upright = handle_ && upward_ == 2 && handle_->sides[1] != 0;
        const std::optional<Vec3> shift = upright ? riseTo(pointer, handle_->point) : shiftTo(pointer);
        if (!shift) {
            return;
        }
        Bounds box = before_;
        for (const int axis : {0, upright ? 1 : upward_}) {
            const double by = (*shift)[axis];
            if (!handle_) {
                box.min[axis] = toMillimetres(box.min[axis] + by);
                box.max[axis] = toMillimetres(box.max[axis] + by);
            } else if (handle_->sides[axis] < 0) {
                box.min[axis] = std::min(toMillimetres(box.min[axis] + by), box.max[axis]);
            } else if (handle_->sides[axis] > 0) {
                box.max[axis] = std::max(toMillimetres(box.max[axis] + by), box.min[axis]);
            }
        }
        box = upright || upward_ == 1 ? box : followingTerrain(bench_, before_, box);
        std::ignore =
            bench_.document().previewEdit([&](Design& design) { design.world.triggers[item_.index].box = box; });
    }

    void finish() override {
        bench_.document().commit(
            (handle_ ? QObject::tr("Resize %1") : QObject::tr("Move %1")).arg(toQt(nameOf(bench_.design(), item_))));
    }
    void cancel() override { bench_.document().revert(); }

private:
    std::optional<Vec3> shiftTo(const Pointer& pointer) const {
        const std::optional<Vec3> point = pointer.surface.pointAt(pointer.pixel, plane_);
        if (!point || !start_) {
            return std::nullopt;
        }
        const Vec3 shift = *point - *start_;
        const double scale = pointer.surface.metresPerPixel(*point);
        return Vec3{roundToPixel(shift.x, scale), roundToPixel(shift.y, scale), roundToPixel(shift.z, scale)};
    }

    std::optional<Vec3> riseTo(const Pointer& pointer, const Vec3& from) const {
        const std::optional<QPointF> step = upwardStep(pointer.surface, from);
        if (!step) {
            return std::nullopt;
        }
        const double rise = QPointF::dotProduct(pointer.pixel - startPixel_, *step) / QPointF::dotProduct(*step, *step);
        return Vec3{0, roundToPixel(rise, pointer.surface.metresPerPixel(from)), 0};
    }

    Workbench& bench_;
    Item item_;
    Bounds before_;
    std::optional<BoxHandle> handle_;
    /// The component that runs up the map.
    int upward_;
    Vec3 plane_;
    QPointF startPixel_;
    std::optional<Vec3> start_;
};

} // namespace

std::unique_ptr<Gesture> startTriggerDraw(Workbench& bench, const Pointer& pointer) {
    const std::optional<Vec3> corner = roundedPoint(pointer, std::nullopt);
    return corner ? std::make_unique<TriggerDraw>(bench, *corner) : nullptr;
}

std::unique_ptr<Gesture> startTriggerDrag(Workbench& bench, const std::optional<BoxHandle>& handle,
                                          const Pointer& pointer) {
    const Grid* grid = bench.grid();
    return grid != nullptr ? std::make_unique<TriggerDrag>(bench, *grid, handle, pointer) : nullptr;
}

} // namespace farfield
