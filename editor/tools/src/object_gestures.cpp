#include "common/qt_text.h"
#include "farfield/editing/objects.h"
#include "farfield/editing/structure.h"
#include "farfield/world/name_index.h"
#include "gestures.h"
#include "object_handles.h"

#include <numbers>

namespace farfield {
namespace {

InlineObject& objectOf(Design& design, const Item& item) {
    return design.world.groupings[item.index].source.objects[item.part];
}

const InlineObject& objectOf(const Workbench& bench, const Item& item) {
    return bench.world().groupings[item.index].source.objects[item.part];
}

/// The point on the ground, to a centimetre. Only an xz grid has a ground.
Vec3 snapped(const Workbench& bench, int grouping, Vec3 point) {
    const std::shared_ptr<const PreviewSnapshot> snapshot = bench.preview().presentSnapshot();
    if (snapshot != nullptr && grouping < std::ssize(snapshot->scene->grids) &&
        snapshot->scene->grids[grouping].axes() == Axes::xz) {
        const bool hasTerrain = snapshot->scene->terrain[snapshot->scene->mainGrouping] != nullptr;
        const double height =
            ObjectShapes(*snapshot).groundAt(hasTerrain ? snapshot->scene->mainGrouping : grouping, point);
        point.y = std::round(height * 100) / 100;
    }
    return point;
}

/// The whole repeats between a point and the position that stands for it in the first repeat.
Vec3 repeatsBetween(const World& world, int grouping, const Vec3& point) {
    const std::optional<Grid> grid = gridOf(world, world.groupings[grouping].grid);
    return grid ? ObjectShapes::repeatShift(*grid, grid->cellAt(point)) : Vec3{};
}

class ObjectDrag final : public Gesture {
public:
    ObjectDrag(Workbench& bench, const ObjectHandles& handles, const Pointer& pointer)
        : bench_(bench),
          item_(handles.item),
          foot_(handles.foot),
          address_(bench.focus().object.value_or(ObjectAddress{})),
          grabOffset_(pointer.surface.pixelOf(handles.foot, handles.onGround).value_or(pointer.pixel) - pointer.pixel) {
    }

    void move(const Pointer& pointer) override {
        const std::optional<Vec3> point = roundedPoint({pointer.surface, pointer.pixel + grabOffset_, {}}, foot_);
        if (!point) {
            return;
        }
        moved_ = true;
        const Vec3 offset = repeatsBetween(bench_.world(), item_.index, *point);
        const Vec3 inGrid = withinGrid(bench_.world(), item_.index, *point);
        const Vec3 position = snapped(bench_, item_.index, inGrid);
        atGridEdge_ = length(inGrid + offset - *point) > 1e-3;
        std::ignore =
            bench_.document().previewEdit([&](Design& design) { objectOf(design, item_).position = position; });
        setOffset(offset);
    }

    void finish() override {
        bench_.document().commit(QObject::tr("Move %1").arg(toQt(nameOf(bench_.design(), item_))));
        if (!moved_) { // it was a click
            bench_.selectObject(address_);
        }
    }

    void cancel() override {
        bench_.document().revert();
        setOffset(address_.offset);
    }

    bool scrolls() const override { return !atGridEdge_; }

private:
    void setOffset(const Vec3& offset) {
        bench_.changeFocus([&](Focus& focus) { focus.object = {address_.grouping, true, address_.row, offset}; });
    }

    Workbench& bench_;
    Item item_;
    Vec3 foot_;
    ObjectAddress address_;
    /// From the mouse to the object's foot, so that the object does not jump when it is grabbed.
    QPointF grabOffset_;
    bool moved_ = false;
    bool atGridEdge_ = false;
};

class ObjectTurn final : public Gesture {
public:
    ObjectTurn(Workbench& bench, const ObjectHandles& handles)
        : bench_(bench), item_(handles.item), foot_(handles.foot) {}

    void move(const Pointer& pointer) override {
        const std::optional<Ray> ray = pointer.surface.rayThrough(pointer.pixel);
        const std::optional<Vec3> point = ray ? ray->meet(1, foot_.y) : pointer.surface.pointAt(pointer.pixel, foot_);
        if (!point) {
            return;
        }
        const double step = pointer.modifiers.testFlag(Qt::ShiftModifier) ? 15 : 1;
        const double degrees = std::atan2(point->x - foot_.x, point->z - foot_.z) * 180 / std::numbers::pi;
        const double yaw = std::fmod(std::round(degrees / step) * step + 360, 360);
        std::ignore = bench_.document().previewEdit([&](Design& design) { objectOf(design, item_).yaw = yaw; });
    }

    void finish() override {
        bench_.document().commit(QObject::tr("Turn %1").arg(toQt(nameOf(bench_.design(), item_))));
    }
    void cancel() override { bench_.document().revert(); }

private:
    Workbench& bench_;
    Item item_;
    Vec3 foot_;
};

} // namespace

std::unique_ptr<Gesture> startObjectDrag(Workbench& bench, const ObjectHandles& handles, const Pointer& pointer) {
    return std::make_unique<ObjectDrag>(bench, handles, pointer);
}

std::unique_ptr<Gesture> startObjectTurn(Workbench& bench, const ObjectHandles& handles) {
    return std::make_unique<ObjectTurn>(bench, handles);
}

void placeObjectAt(Workbench& bench, const std::string& asset, const Vec3& point, bool goesOn) {
    const std::size_t groupings = bench.world().groupings.size();
    Item item;
    const bool placed = bench.edit(QObject::tr("Place %1").arg(toQt(asset)), [&](Design& design) -> Status {
        const Result<Item> result = placeObject(design, {asset, point}, bench.grouping());
        if (!result) {
            return result.error();
        }
        item = *result;
        // A new grouping is not in the preview yet, and has the grid of the active one.
        Vec3& position = objectOf(design, item).position;
        position = snapped(bench, std::cmp_less(item.index, groupings) ? item.index : bench.grouping(), position);
        return Done{};
    });
    if (!placed) {
        return;
    }
    bench.changeFocus([&](Focus& focus) {
        focus.item = item;
        focus.object = {item.index, true, static_cast<std::uint32_t>(item.part),
                        repeatsBetween(bench.world(), item.index, point)};
        focus.placedAsset = objectOf(bench, item).asset;
        focus.tool = goesOn ? Tool::object : Tool::select;
    });
    bench.select(item);
    const QString grouping = toQt(bench.world().groupings[item.index].name);
    emit bench.statusMessage(
        bench.world().groupings.size() > groupings
            ? QObject::tr("No grouping took it, so it is in the new grouping '%1', which every player streams.")
                  .arg(grouping)
            : QObject::tr("It is in the grouping '%1'.").arg(grouping));
}

void duplicateObjectBeside(Workbench& bench, const Item& item) {
    const InlineObject& original = objectOf(bench, item);
    const Vec3 step{std::max(std::round(sizeOf(bench.world(), original) * 1.25), 1.0), 0, 0};
    const Vec3 east = withinGrid(bench.world(), item.index, original.position + step);
    const Vec3 position = snapped(
        bench, item.index,
        east == original.position + step ? east : withinGrid(bench.world(), item.index, original.position - step));
    const Item copy{item.kind, item.index, item.part + 1};
    if (bench.edit(QObject::tr("Duplicate"), [&](Design& design) {
            Status status = duplicateItem(design, item);
            objectOf(design, copy).position = position;
            return status;
        })) {
        bench.select(copy);
    }
}

} // namespace farfield
