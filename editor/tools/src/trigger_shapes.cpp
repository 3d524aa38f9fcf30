#include "trigger_shapes.h"

#include "common/qt_text.h"
#include "farfield/preview/object_shapes.h"
#include "farfield/world/limits.h"
#include "guides.h"
#include "tools/tool_host.h"

namespace farfield {
namespace {

/// How many of a view's triggers have a name, a margin and a height.
constexpr std::size_t maxDetailedTriggers = 24;
/// A trigger that is fewer pixels across gets a dot.
constexpr double smallestTriggerPixels = 6;
/// A click this near to an outline is on it.
constexpr double outlinePixels = 5;

struct TriggerLook {
    bool detailed = false;
    bool dotted = false;
    bool lit = false;
    bool selected = false;
};

struct SeenTrigger {
    /// From the middle of the view, in metres. It is negative for one with a player inside.
    double distance = 0;
    double pixels = 0;
    int index = 0;
};

bool canDraw(const Trigger& trigger) {
    return limits::allows(trigger.box.min) && limits::allows(trigger.box.max) && trigger.margin <= limits::position;
}

Bounds withMargin(const Bounds& box, double margin) {
    return {box.min - Vec3{margin, margin, margin}, box.max + Vec3{margin, margin, margin}};
}

/// Compares x and one other component.
bool overlapOnMap(const Bounds& first, const Bounds& second, int upward) {
    return first.min.x <= second.max.x && first.max.x >= second.min.x && first.min[upward] <= second.max[upward] &&
           first.max[upward] >= second.min[upward];
}

double distanceOnMap(const Bounds& box, const Vec3& point, int upward) {
    const auto gap = [&](int axis) {
        return std::max({box.min[axis] - point[axis], point[axis] - box.max[axis], 0.0});
    };
    return std::hypot(gap(0), gap(upward));
}

/// By name, because a past snapshot, or the last one without errors, may have other triggers than the document.
std::set<std::string> litTriggers(const Workbench& bench) {
    std::set<std::string> names;
    if (const std::shared_ptr<const PreviewSnapshot> snapshot = bench.preview().snapshot()) {
        for (const int index : snapshot->occupiedTriggers) {
            names.insert(snapshot->scene->world->triggers[index].name);
        }
    }
    return names;
}

void keepNearest(std::vector<SeenTrigger> seen, std::map<int, TriggerLook>& looks) {
    const std::size_t count = std::min(seen.size(), maxDrawnTriggers);
    std::ranges::partial_sort(seen, seen.begin() + static_cast<std::ptrdiff_t>(count), {}, &SeenTrigger::distance);
    for (std::size_t rank = 0; rank < count; ++rank) {
        TriggerLook& look = looks[seen[rank].index];
        look.detailed = look.detailed || rank < maxDetailedTriggers;
        look.dotted = look.dotted || seen[rank].pixels < smallestTriggerPixels;
    }
}

std::map<int, TriggerLook> chooseTriggers(const std::vector<Trigger>& triggers, const ViewExtents& views,
                                          const std::set<std::string>& lit) {
    const Frustum frustum(views.camera);
    const Vec3& target = views.camera.target;
    const Vec3 mapCentre = views.map.centre();
    const double pixelSize = views.camera.pixelSize();
    const bool few = triggers.size() <= maxDetailedTriggers;
    std::vector<SeenTrigger> inViewport;
    std::vector<SeenTrigger> onMap;
    for (int index = 0; index < std::ssize(triggers); ++index) {
        const Trigger& trigger = triggers[index];
        if (!canDraw(trigger)) {
            continue;
        }
        Bounds reach = withMargin(trigger.box, trigger.margin);
        const double size = std::max(trigger.box.size().x, trigger.box.size()[views.mapUpward]);
        const bool isLit = lit.contains(trigger.name);
        if (overlapOnMap(reach, views.map, views.mapUpward)) {
            onMap.push_back(
                {isLit ? -1 : distanceOnMap(reach, mapCentre, views.mapUpward), size / views.mapMetresPerPixel, index});
        }
        if (views.mapUpward == 2) { // its footprint is on the ground, wherever the box is
            reach.min.y = std::min(reach.min.y, target.y);
            reach.max.y = std::max(reach.max.y, target.y);
        }
        if (few || frustum.touches(reach)) {
            inViewport.push_back({isLit ? -1 : distanceOnMap(reach, target, views.mapUpward),
                                  size / (pixelSize * length(reach.centre() - frustum.eye())), index});
        }
    }
    std::map<int, TriggerLook> looks;
    keepNearest(std::move(inViewport), looks);
    keepNearest(std::move(onMap), looks);
    return looks;
}

/// The box's own edges, where the pen draws only its footprint.
void addHeight(Overlay& overlay, const Bounds& box, const QColor& colour) {
    const std::array<Vec3, 8> corners = OrientedBox{.local = box}.corners();
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        for (const std::size_t bit : {1U, 2U, 4U}) {
            const bool isBase = ((corner | bit) & 2U) == 0;
            if ((corner & bit) == 0) {
                overlay.strokes.push_back(
                    {corners[corner],
                     corners[corner | bit],
                     {.colour = withAlpha(colour, isBase ? 70 : 190).rgba(), .width = 1.1F, .onGround = false}});
            }
        }
    }
}

void addTrigger(Overlay& overlay, const Grid& grid, const Trigger& trigger, const TriggerLook& look) {
    const GridPen pen(overlay, grid, 1);
    const QColor colour = triggerColour(look.lit);
    const QColor edge = look.selected ? accentColour() : colour;
    const Bounds footprint = footprintOf(grid, trigger.box);
    if (look.detailed || look.lit) {
        overlay.fills.push_back(
            {footprint,
             {.colour = withAlpha(colour, look.lit ? 140 : 40).rgba(), .onGround = grid.axes() == Axes::xz}});
    }
    if (look.detailed && grid.axes() == Axes::xz) {
        addHeight(overlay, trigger.box, edge);
    }
    pen.box(trigger.box, {edge.rgb(), look.lit ? 3.0F : look.detailed ? 1.8F : 1.2F});
    if (look.detailed && trigger.margin > 0) {
        pen.box(withMargin(trigger.box, trigger.margin), {withAlpha(edge, 210).rgba(), 1.3F, true});
    }
    if (look.dotted && look.detailed && !look.selected) {
        pen.marker(footprint.centre(), Mark::waypoint, {}, colour);
    }
    if (look.detailed) {
        Vec3 top = footprint.centre();
        top[grid.component(0)] = footprint.max[grid.component(0)];
        // The handle there is its mark, so that the name stands clear of it.
        pen.marker(top, look.selected ? std::optional(Mark::handle) : std::nullopt, toQt(trigger.name), edge);
    }
}

std::vector<BoxHandle> handlesOfTrigger(const Grid& grid, const Trigger& trigger) {
    if (!canDraw(trigger)) {
        return {};
    }
    std::vector<BoxHandle> handles =
        handlesAround(footprintOf(grid, trigger.box), grid.axes() == Axes::xy ? Axes::xy : Axes::xz);
    for (BoxHandle& handle : handles) {
        handle.onGround = grid.axes() == Axes::xz;
    }
    if (const Vec3 middle = trigger.box.centre(); grid.axes() != Axes::xy) {
        handles.push_back({{0, 1, 0}, {middle.x, trigger.box.max.y, middle.z}});
        handles.push_back({{0, -1, 0}, {middle.x, trigger.box.min.y, middle.z}});
    }
    return handles;
}

} // namespace

Bounds footprintOf(const Grid& grid, Bounds box) {
    if (grid.axes() == Axes::xy) {
        box.min.z = box.max.z = grid.bounds(EndlessCell{}).min.z;
    } else {
        box.max.y = box.min.y;
    }
    return box;
}

std::optional<QPointF> upwardStep(const Surface& surface, const Vec3& point) {
    const double scale = surface.metresPerPixel(point);
    const std::optional<QPointF> from = surface.pixelOf(point, false);
    const std::optional<QPointF> to = surface.pixelOf(point + Vec3{0, scale, 0}, false);
    return from && to && (*to - *from).manhattanLength() > 0.2 ? std::optional((*to - *from) / scale) : std::nullopt;
}

std::optional<int> triggerAt(const Workbench& bench, const Pointer& pointer) {
    const std::vector<Trigger>& triggers = bench.world().triggers;
    const Grid* grid = bench.grid();
    if (triggers.empty() || grid == nullptr) {
        return std::nullopt;
    }
    const std::optional<Ray> ray = grid->dimensions() == 3 ? pointer.surface.rayThrough(pointer.pixel) : std::nullopt;
    const std::optional<Vec3> point = ray ? std::nullopt : pointer.point();
    const double slack = point ? outlinePixels * pointer.surface.metresPerPixel(*point) : 0;
    const int upward = grid->component(0);
    std::optional<int> best;
    std::pair<double, double> bestRank;
    for (int index = 0; index < std::ssize(triggers); ++index) {
        const Bounds& box = triggers[index].box;
        const double gap = point ? distanceOnMap(box, *point, upward) : 0;
        const bool isDrawn = bench.focus().guides.triggers || bench.focus().item == Item{ItemKind::trigger, index};
        const bool isHit =
            ray ? OrientedBox{.local = box}.hit(ray->start, ray->direction).has_value() : point && gap <= slack;
        if (const std::pair rank{box.size().x * box.size()[upward], gap};
            isDrawn && isHit && (!best || rank < bestRank)) {
            best = index;
            bestRank = rank;
        }
    }
    return best;
}

bool isOnTriggerOutline(const Workbench& bench, int trigger, const Pointer& pointer) {
    const std::optional<Vec3> point = pointer.point();
    if (!point || bench.grid() == nullptr) {
        return false;
    }
    const Bounds inner =
        withMargin(bench.world().triggers[trigger].box, -outlinePixels * pointer.surface.metresPerPixel(*point));
    return !overlapOnMap(inner, {*point, *point}, bench.grid()->component(0));
}

std::optional<BoxHandle> triggerHandleAt(const Workbench& bench, const Pointer& pointer) {
    const Item& item = bench.focus().item;
    const Grid* grid = bench.grid();
    if (item.kind != ItemKind::trigger || grid == nullptr) {
        return std::nullopt;
    }
    const auto pixelsTo = [&pointer](const Vec3& point, bool onGround) {
        const std::optional<QPointF> pixel = pointer.surface.pixelOf(point, onGround);
        return pixel ? (*pixel - pointer.pixel).manhattanLength() : INFINITY;
    };
    const Trigger& trigger = bench.world().triggers[item.index];
    // A small box must still have a middle to be moved by.
    double nearest =
        std::min<double>(gripPixels, pixelsTo(footprintOf(*grid, trigger.box).centre(), grid->axes() == Axes::xz));
    std::optional<BoxHandle> found;
    for (const BoxHandle& handle : handlesOfTrigger(*grid, trigger)) {
        const bool canMove =
            grid->axes() == Axes::xy || handle.sides[1] == 0 || upwardStep(pointer.surface, handle.point);
        if (const double pixels = pixelsTo(handle.point, handle.onGround); canMove && pixels < nearest) {
            nearest = pixels;
            found = handle;
        }
    }
    return found;
}

void addTriggers(Overlay& overlay, const Workbench& bench, const ViewExtents& views) {
    const std::vector<Trigger>& triggers = bench.world().triggers;
    const Focus& focus = bench.focus();
    const Grid* grid = bench.grid();
    if (triggers.empty() || grid == nullptr) {
        return;
    }
    const std::set<std::string> lit = litTriggers(bench);
    std::map<int, TriggerLook> looks;
    if (focus.guides.triggers || focus.tool == Tool::trigger) {
        looks = chooseTriggers(triggers, views, lit);
    }
    if (focus.item.kind == ItemKind::trigger && canDraw(triggers[focus.item.index])) {
        const Trigger& selected = triggers[focus.item.index];
        looks.erase(focus.item.index);
        // It comes first, since a label gives way to earlier ones.
        addTrigger(overlay, *grid, selected, {.detailed = true, .lit = lit.contains(selected.name), .selected = true});
        for (const BoxHandle& handle : handlesOfTrigger(*grid, selected)) {
            overlay.markers.push_back(
                {handle.point, Mark::handle, {}, {.colour = accentColour().rgb(), .onGround = handle.onGround}});
        }
    }
    for (auto& [index, look] : looks) {
        look.lit = lit.contains(triggers[index].name);
        addTrigger(overlay, *grid, triggers[index], look);
    }
}

} // namespace farfield
