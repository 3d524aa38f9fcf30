#include "headings.h"

#include "common/qt_text.h"
#include "farfield/world/facing.h"
#include "farfield/world/limits.h"
#include "farfield/world/profiles.h"
#include "gestures.h"
#include "guides.h"
#include "tools/placing.h"

#include <QLineF>

namespace farfield {
namespace {

/// Long enough to reach past the pin and its name.
constexpr double arrowPixels = 104;

bool hasCone(const PlayerPattern& pattern) {
    return pattern.coneHeading.has_value();
}

/// How far a blueprint's farthest LOD reaches from the middle of the key cell, in metres.
double coneReach(const Blueprint& blueprint, const Bounds& keyCell) {
    double reach = 0;
    for (const std::optional<double>& range : blueprint.ranges) {
        reach = std::max(reach, range.value_or(0));
    }
    for (const std::optional<int>& ring : blueprint.rings) {
        reach = std::max(reach, ring ? (*ring + 0.5) * keyCell.size().x : 0);
    }
    for (const BlueprintCells& box : blueprint.cells) {
        const CellBlock cells = box.offsets();
        const std::int64_t ring = std::max({cells.max.row, cells.max.column, -cells.min.row, -cells.min.column});
        reach = std::max(reach, (static_cast<double>(ring) + 0.5) * keyCell.size().x);
    }
    return std::min(reach, limits::position);
}

void addCone(Overlay& overlay, const PreviewSnapshot& snapshot, const PlayerPattern& pattern) {
    const SceneData& scene = *snapshot.scene;
    const Blueprint blueprint = scaled(scene.world->blueprints[pattern.blueprint], snapshot.rangeScale);
    if (!blueprint.view || !pattern.coneHeading) {
        return;
    }
    const Grid& grid = scene.grids[pattern.grouping];
    const Bounds keyCell = grid.bounds(pattern.keyCell.value_or(pattern.cell));
    const double reach = coneReach(blueprint, keyCell);
    const double angle = blueprint.view->angle;
    const int steps = static_cast<int>(angle / 6) + 1;
    std::vector<Vec3> outline{keyCell.centre()};
    for (int step = 0; step <= steps; ++step) {
        const double heading = *pattern.coneHeading - angle / 2 + angle * step / steps;
        outline.push_back(keyCell.centre() + directionOf(heading, grid.axes()) * reach);
    }
    outline.push_back(keyCell.centre());
    const GridPen pen(overlay, grid, pattern.cell.layer);
    for (const Overlay::Style& style : {Overlay::Style{qRgba(20, 24, 31, 130), 4}, {qRgb(255, 255, 255), 1.8F}}) {
        for (std::size_t corner = 1; corner < outline.size(); ++corner) {
            pen.line(outline[corner - 1], outline[corner], style);
        }
    }
}

Vec3 arrowTip(const ArrowView& view, const Vec3& foot, const Vec3& direction) {
    const Vec3 shaft = direction * (arrowPixels * view.metresPerPixel(foot));
    const std::optional<QPointF> from = view.pixelOf(foot);
    const std::optional<QPointF> to = view.pixelOf(foot + shaft);
    const double seen = from && to ? QLineF(*from, *to).length() : arrowPixels;
    return foot + shaft * (arrowPixels / std::max(seen, arrowPixels / 2));
}

class PlayerTurn final : public Gesture {
public:
    PlayerTurn(Workbench& bench, const HeadingArrow& arrow) : bench_(bench), arrow_(arrow) {}

    void move(const Pointer& pointer) override {
        bench_.preview().leaveScenario();
        const Vec3& foot = arrow_.foot;
        const int level = arrow_.axes == Axes::xy ? 2 : 1;
        const std::optional<Ray> ray = pointer.surface.rayThrough(pointer.pixel);
        const std::optional<Vec3> point =
            ray ? ray->meet(level, foot[level]) : pointer.surface.pointAt(pointer.pixel, foot);
        if (const std::optional<double> degrees = point ? headingOf(*point - foot, arrow_.axes) : std::nullopt) {
            const double step = pointer.modifiers.testFlag(Qt::ShiftModifier) ? 15 : 1;
            const double heading = std::fmod(std::round(*degrees / step) * step, 360);
            std::ignore = bench_.document().previewEdit(
                [&](Design& design) { design.world.players[arrow_.player.index].heading = heading; });
        }
    }

    void finish() override {
        bench_.document().commit(QObject::tr("Turn %1").arg(toQt(nameOf(bench_.design(), arrow_.player))));
    }
    void cancel() override { bench_.document().revert(); }

private:
    Workbench& bench_;
    HeadingArrow arrow_;
};

} // namespace

ArrowView arrowViewOf(const ViewExtents& views, bool onMap) {
    if (onMap || views.camera.atEyeLevel) {
        return {[scale = onMap ? views.mapMetresPerPixel : 0](const Vec3&) { return scale; },
                [](const Vec3&) { return std::optional<QPointF>(); }};
    }
    return {[camera = views.camera](const Vec3& point) { return camera.metresPerPixel(point); },
            [camera = views.camera](const Vec3& point) { return camera.project(point); }};
}

std::vector<HeadingArrow> headingArrows(const Workbench& bench, const ArrowView& view) {
    const std::shared_ptr<const PreviewSnapshot> snapshot = bench.preview().snapshot();
    const Focus& focus = bench.focus();
    if (snapshot == nullptr || bench.grid() == nullptr || focus.tool != Tool::select) {
        return {};
    }
    const std::string selected = focus.item.kind == ItemKind::player ? nameOf(bench.design(), focus.item) : "";
    const bool showsCones = focus.guides.patterns && snapshot->actors.size() <= maxDetailedActors;
    std::vector<HeadingArrow> arrows;
    for (const Actor& actor : snapshot->actors) {
        const bool wanted = actor.name == selected || (showsCones && std::ranges::any_of(actor.patterns, hasCone));
        // A player that a scenario has spawned is not in the world, and cannot be turned.
        if (const std::optional<Item> item = wanted ? bench.actorNamed(actor.name) : std::nullopt;
            item && item->kind == ItemKind::player) {
            const Axes axes = bench.grid()->axes();
            const Vec3 foot = onTerrain(bench, actor.position).value_or(actor.position);
            const Vec3 tip = arrowTip(view, foot, directionOf(actor.heading, axes));
            if (tip != foot && limits::allows(tip)) {
                arrows.push_back({*item, foot, tip, axes});
            }
        }
    }
    return arrows;
}

std::optional<HeadingArrow> headingArrowAt(const Workbench& bench, const Pointer& pointer) {
    const Surface& surface = pointer.surface;
    const ArrowView view{[&surface](const Vec3& point) { return surface.metresPerPixel(point); },
                         [&surface](const Vec3& point) { return surface.pixelOf(point, false); }};
    for (const HeadingArrow& arrow : headingArrows(bench, view)) {
        // From a low camera the tip can be behind the pin, which is then what the mouse takes.
        const std::optional<QPointF> foot = surface.pinPixel(arrow.foot);
        if (isAt(pointer, arrow.tip, false) && !(foot && pinArea.contains(pointer.pixel - *foot))) {
            return arrow;
        }
    }
    return std::nullopt;
}

std::unique_ptr<Gesture> startPlayerTurn(Workbench& bench, const HeadingArrow& arrow) {
    bench.changeFocus([&arrow](Focus& focus) { focus.item = arrow.player; });
    return std::make_unique<PlayerTurn>(bench, arrow);
}

void addHeadingArrow(Overlay& overlay, const HeadingArrow& arrow, bool selected) {
    const Overlay::Style style{selected ? accentColour().rgb() : qRgb(255, 255, 255), 2, false, false};
    overlay.strokes.push_back({arrow.foot, arrow.tip, {qRgba(20, 24, 31, 150), 4.5F, false, false}});
    overlay.strokes.push_back({arrow.foot, arrow.tip, style});
    const double heading = headingOf(arrow.tip - arrow.foot, arrow.axes).value_or(0);
    for (const double side : {-150.0, 150.0}) {
        const Vec3 barb = directionOf(heading + side, arrow.axes) * (length(arrow.tip - arrow.foot) / 7);
        overlay.strokes.push_back({arrow.tip, arrow.tip + barb, style});
    }
    overlay.markers.push_back({arrow.tip, Mark::waypoint, {}, style});
}

void addViewCones(Overlay& overlay, const PreviewSnapshot& snapshot, const Focus& focus) {
    const Visibility visibility(*snapshot.scene, focus.view);
    const int active = focus.view.activeGrouping(*snapshot.scene);
    for (const Actor& actor : snapshot.actors) {
        const PlayerPattern* chosen = nullptr;
        for (const PlayerPattern& pattern : actor.patterns) {
            if (hasCone(pattern) && visibility.shows(pattern.grouping) &&
                (chosen == nullptr || pattern.grouping == active)) {
                chosen = &pattern;
            }
        }
        if (chosen != nullptr &&
            (snapshot.actors.size() <= maxDetailedActors || overlay.highlighted.contains(actor.name))) {
            addCone(overlay, snapshot, *chosen);
        }
    }
}

} // namespace farfield
