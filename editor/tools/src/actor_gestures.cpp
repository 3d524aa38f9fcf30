#include "common/qt_text.h"
#include "farfield/editing/structure.h"
#include "farfield/world/name_index.h"
#include "gestures.h"
#include "tools/placing.h"

#include <QElapsedTimer>

namespace farfield {
namespace {

/// Returns the index of the active scenario, adding a scenario if none is active.
int scenarioFor(Design& design, const Focus& focus) {
    const int last = static_cast<int>(design.scenarios.size());
    if (!focus.scenario) {
        std::ignore = insertItem(design, {ItemKind::scenario, last});
    }
    return focus.scenario.value_or(last);
}

class ActorDrag final : public Gesture {
public:
    ActorDrag(Workbench& bench, const Item& actor, const Vec3& shownAt, const Pointer& pointer)
        : bench_(bench),
          actor_(actor),
          name_(nameOf(bench.design(), actor)),
          position_(shownAt),
          altitude_(altitudeOf(bench, shownAt)),
          lastPixel_(pointer.pixel),
          grabOffset_(pointer.surface.pinPixel(shownAt).value_or(pointer.pixel) - pointer.pixel),
          tolerance_(6 * pointer.surface.metresPerPixel(shownAt)) {}

    void move(const Pointer& pointer) override {
        bench_.preview().leaveScenario();
        const Grid* grid = bench_.grid();
        const double rise = (std::exchange(lastPixel_, pointer.pixel).y() - pointer.pixel.y()) *
                            pointer.surface.metresPerPixel(position_);
        std::optional<Vec3> point = roundedPoint({pointer.surface, pointer.pixel + grabOffset_, {}}, position_);
        if (grid != nullptr && grid->dimensions() == 3 && pointer.modifiers.testFlag(Qt::ShiftModifier)) {
            point = {position_.x, roundToPixel(position_.y + rise, pointer.surface.metresPerPixel(position_)),
                     position_.z};
            grabOffset_ = pointer.surface.pinPixel(*point).value_or(pointer.pixel) - pointer.pixel;
        }
        if (!point) {
            return;
        }
        if (path_.empty()) {
            clock_.start();
            path_.push_back({Time{0}, position_});
        }
        position_ = *point;
        for (int dimension = 0; grid != nullptr && dimension < 2; ++dimension) { // it stays within a cell of the grid
            if (const Axis& axis = grid->axis(dimension); !axis.endless()) {
                double& at = position_[grid->component(dimension)];
                at = std::clamp(at, axis.lowerEdge(0), axis.lowerEdge(axis.count() + 2));
            }
        }
        atGridEdge_ = position_ != *point;
        position_ = actor_.kind == ItemKind::player ? standingAt(bench_, position_, altitude_) : position_;
        if (bench_.focus().recording) {
            path_.push_back({Time{clock_.nsecsElapsed()} + std::chrono::milliseconds(16), position_});
        }
        std::ignore = bench_.document().previewEdit([this](Design& design) {
            (actor_.kind == ItemKind::player ? design.world.players[actor_.index].position
                                             : design.world.keepAlives[actor_.index].position) = position_;
        });
        if (grid != nullptr && grid->dimensions() == 3 && pointer.modifiers.testFlag(Qt::ShiftModifier)) {
            bench_.changeFocus([&](Focus& focus) { focus.view.layer = grid->cellAt(position_).layer; });
        }
    }

    void finish() override {
        bench_.preview().stopPlayers();
        if (path_.size() < 2) {
            bench_.document().commit(QObject::tr("Move %1").arg(toQt(name_)));
            return;
        }
        int scenario = 0;
        bench_.edit(QObject::tr("Record a Route"), [&](Design& design) { // in place of the move
            scenario = scenarioFor(design, bench_.focus());
            recordRoute(design.world, design.scenarios[scenario].scenario, name_, path_, tolerance_);
        });
        bench_.changeFocus([scenario](Focus& focus) {
            focus.recording = false;
            focus.scenario = scenario;
        });
    }

    void cancel() override {
        bench_.document().revert();
        bench_.preview().stopPlayers();
    }

    bool scrolls() const override { return !atGridEdge_; }

private:
    Workbench& bench_;
    Item actor_;
    std::string name_;
    Vec3 position_;
    double altitude_;
    QPointF lastPixel_;
    /// The offset from the mouse to the foot of the pin, so that the pin does not jump when it is grabbed.
    QPointF grabOffset_;
    bool atGridEdge_ = false;
    double tolerance_;
    QElapsedTimer clock_;
    std::vector<TimedPoint> path_;
};

class BoxResize final : public Gesture {
public:
    BoxResize(Workbench& bench, int keepAlive, const BoxHandle& handle, QPointF pixel)
        : bench_(bench), keepAlive_(keepAlive), handle_(handle), start_(pixel) {}

    void move(const Pointer& pointer) override {
        const double scale = pointer.surface.metresPerPixel(handle_.point);
        const bool upright = handle_.sides == std::array{0, handle_.sides[1], 0};
        const std::optional<Vec3> point = upright ? handle_.point + Vec3{0, (start_.y() - pointer.pixel.y()) * scale, 0}
                                                  : pointer.surface.pointAt(pointer.pixel, handle_.point);
        std::ignore = bench_.document().previewEdit([&](Design& design) {
            KeepAlive& keepAlive = design.world.keepAlives[keepAlive_];
            Bounds& box = keepAlive.box;
            for (int axis = 0; point && axis < 3; ++axis) {
                const double offset = roundToPixel((*point)[axis] - keepAlive.position[axis], scale);
                box.min[axis] = handle_.sides[axis] < 0 ? std::min(offset, box.max[axis]) : box.min[axis];
                box.max[axis] = handle_.sides[axis] > 0 ? std::max(offset, box.min[axis]) : box.max[axis];
            }
        });
    }

    void finish() override { bench_.document().commit(QObject::tr("Resize the Box")); }
    void cancel() override { bench_.document().revert(); }

private:
    Workbench& bench_;
    int keepAlive_;
    BoxHandle handle_;
    QPointF start_;
};

class WaypointDrag final : public Gesture {
public:
    WaypointDrag(Workbench& bench, int scenario, const Waypoint& waypoint)
        : bench_(bench), scenario_(scenario), waypoint_(waypoint), altitude_(altitudeOf(bench, waypoint.position)) {}

    void move(const Pointer& pointer) override {
        if (std::optional<Vec3> point = roundedPoint(pointer, waypoint_.position)) {
            point->y = pointer.surface.hasRelief() ? waypoint_.position.y : point->y; // keep the route level
            std::ignore =
                bench_.document().previewEdit([&, to = standingAt(bench_, *point, altitude_)](Design& design) {
                    moveWaypoint(design.world, design.scenarios[scenario_].scenario, waypoint_, to);
                });
        }
    }

    void finish() override { bench_.document().commit(QObject::tr("Move a Waypoint")); }
    void cancel() override { bench_.document().revert(); }

private:
    Workbench& bench_;
    int scenario_;
    Waypoint waypoint_;
    double altitude_;
};

} // namespace

bool isAt(const Pointer& pointer, const Vec3& point, bool onGround) {
    const std::optional<QPointF> pixel = pointer.surface.pixelOf(point, onGround);
    return pixel && (*pixel - pointer.pixel).manhattanLength() <= gripPixels;
}

double roundToPixel(double metres, double metresPerPixel) {
    const double scale = std::pow(10, -std::floor(std::log10(std::clamp(metresPerPixel, 1e-3, 1.0))));
    return std::round(metres * scale) / scale;
}

std::optional<Vec3> roundedPoint(const Pointer& pointer, const std::optional<Vec3>& plane) {
    std::optional<Vec3> point = pointer.surface.pointAt(pointer.pixel, plane);
    const double scale = point ? pointer.surface.metresPerPixel(*point) : 1;
    for (int axis = 0; point && axis < 3; ++axis) {
        (*point)[axis] = plane && std::abs((*plane)[axis] - (*point)[axis]) < scale / 1000
                             ? (*plane)[axis]
                             : roundToPixel((*point)[axis], scale);
    }
    return point;
}

std::unique_ptr<Gesture> startActorDrag(Workbench& bench, const Item& actor, const Vec3& shownAt,
                                        const Pointer& pointer) {
    return std::make_unique<ActorDrag>(bench, actor, shownAt, pointer);
}

std::vector<BoxHandle> handlesOf(const World& world, const KeepAlive& keepAlive) {
    const std::optional<int> grouping = indexOf(world.groupings, keepAlive.grouping);
    return handlesAround(keepAlive.loadBox(), grouping ? world.groupings[*grouping].grid.axes : Axes::xz);
}

std::vector<BoxHandle> handlesAround(const Bounds& box, Axes axes) {
    std::vector<BoxHandle> handles;
    const auto add = [&](const std::array<int, 3>& sides) {
        BoxHandle& handle = handles.emplace_back(BoxHandle{sides, box.centre(), axes == Axes::xz});
        for (int axis = 0; axis < 3; ++axis) {
            handle.point[axis] += box.size()[axis] / 2 * sides[axis];
        }
    };
    for (const auto& [east, other] : {std::pair{1, 1}, {-1, -1}, {1, -1}, {-1, 1}, {0, 1}, {0, -1}, {1, 0}, {-1, 0}}) {
        add(axes == Axes::xy ? std::array{east, other, 0} : std::array{east, 0, other});
    }
    if (axes == Axes::xyz) {
        add({0, 1, 0});
        add({0, -1, 0});
    }
    return handles;
}

std::unique_ptr<Gesture> startBoxResize(Workbench& bench, int keepAlive, const BoxHandle& handle,
                                        const Pointer& pointer) {
    return std::make_unique<BoxResize>(bench, keepAlive, handle, pointer.pixel);
}

std::unique_ptr<Gesture> startWaypointDrag(Workbench& bench, int scenario, const Waypoint& waypoint) {
    bench.select({ItemKind::step, scenario, waypoint.step});
    return std::make_unique<WaypointDrag>(bench, scenario, waypoint);
}

void addWaypoint(Workbench& bench, const Pointer& pointer) {
    const Focus& focus = bench.focus();
    const World& world = bench.world();
    Item actor = focus.item.kind == ItemKind::player || focus.item.kind == ItemKind::keepAlive ? focus.item
                                                                                               : Item{ItemKind::player};
    for (const RoutePlan& route : focus.item.kind == ItemKind::step
                                      ? routesOf(world, bench.design().scenarios[focus.item.index].scenario)
                                      : std::vector<RoutePlan>()) {
        const bool isSelected =
            std::any_of(route.waypoints.begin(), route.waypoints.end(),
                        [&focus](const Waypoint& waypoint) { return waypoint.step == focus.item.part; });
        actor = isSelected ? bench.actorNamed(route.name).value_or(actor) : actor;
    }
    if (!exists(bench.design(), actor)) {
        bench.reportError({"a route needs a player; place one first"});
        return;
    }
    const Vec3 start =
        actor.kind == ItemKind::player ? world.players[actor.index].position : world.keepAlives[actor.index].position;
    const bool layered = bench.grid() != nullptr && bench.grid()->dimensions() == 3;
    std::optional<Vec3> point = roundedPoint(pointer, layered ? std::nullopt : std::optional(start));
    if (!point) {
        return;
    }
    point->y = pointer.surface.hasRelief() && !layered ? start.y : point->y;
    int scenario = 0;
    const bool jumps = pointer.modifiers.testFlag(Qt::ShiftModifier);
    bench.edit(jumps ? QObject::tr("Add a Teleport") : QObject::tr("Add a Waypoint"),
               [&, to = standingAt(bench, *point, altitudeOf(bench, start))](Design& design) {
                   scenario = scenarioFor(design, focus);
                   extendRoute(design.world, design.scenarios[scenario].scenario, nameOf(design, actor), to,
                               jumps ? std::nullopt : std::optional(bench.routeSpeed()));
               });
    bench.changeFocus([&](Focus& next) {
        next.scenario = scenario;
        next.item = actor;
    });
}

void placeActor(Workbench& bench, ItemKind kind, const Vec3& point) {
    const Item item{kind, siblingCount(bench.design(), {kind})};
    const bool placed = bench.edit(QObject::tr("Add a %1").arg(capitalised(nounFor(kind))), [&](Design& design) {
        Status status = insertItem(design, item, kind == ItemKind::player ? standingAt(bench, point) : point);
        if (kind == ItemKind::keepAlive && !design.world.groupings.empty()) {
            design.world.keepAlives.back().grouping = bench.focus().view.grouping;
            design.world.keepAlives.back().lod = bench.focus().lod;
        }
        return status;
    });
    if (placed) {
        bench.select(item);
        bench.changeFocus([](Focus& focus) { focus.tool = Tool::select; });
    }
}

} // namespace farfield
