#include "object_handles.h"

#include "farfield/editing/objects.h"
#include "farfield/world/limits.h"
#include "farfield/world/tables.h"

namespace farfield {
namespace {

/// The least distance in pixels between an object's foot and its nose.
constexpr double ringPixels = 42;

std::optional<ShownObject> pick(const PreviewSnapshot& snapshot, const Workbench& bench, const Pointer& pointer) {
    ObjectShapes shapes(snapshot);
    const Visibility visibility(*snapshot.scene, bench.focus().view);
    const auto shows = [&](const CellAddress& cell) {
        return visibility.shows(cell) && pointer.surface.includes({cell});
    };
    const std::optional<Vec3> point = pointer.point();
    const std::optional<Ray> ray = pointer.surface.rayThrough(pointer.pixel);
    if (!ray) {
        const int upward = bench.grid() != nullptr && bench.grid()->axes() == Axes::xy ? 1 : 2;
        return point ? shapes.pickOnMap(*point, upward, pointer.surface.metresPerPixel(*point), shows) : std::nullopt;
    }
    std::optional<ShownObject> hit =
        shapes.pickAlong(ray->start, ray->direction, pointer.surface.metresPerPixel(ray->at(1)), shows);
    const bool behindHill = hit && point && pointer.surface.hasRelief() &&
                            hit->distance > length(*point - ray->start) + hit->box.longestSide();
    return behindHill ? std::nullopt : hit;
}

/// The box of the selected object as it is drawn, with the asset that its cell's LOD shows.
std::optional<OrientedBox> selectedBox(const Workbench& bench) {
    const std::shared_ptr<const PreviewSnapshot> snapshot = bench.preview().snapshot();
    const std::optional<ObjectAddress>& address = bench.focus().object;
    std::optional<FoundObject> found =
        address && snapshot != nullptr ? findObject(*snapshot->scene, *address) : std::nullopt;
    if (!found) {
        return std::nullopt;
    }
    const int grouping = found->cell.grouping;
    const std::vector<LodGroup>& lods = snapshot->scene->world->groupings[grouping].lods;
    if (const CellView* cell = snapshot->states->find(found->cell);
        cell != nullptr && cell->shownLod != 0 && cell->shownLod <= lods.size()) {
        found->object.asset = snapshot->scene->grids[grouping].objects()->catalog().simplified(
            found->object.asset, lods[cell->shownLod - 1].simplify);
    }
    return ObjectShapes(*snapshot).boxOf(found->object, found->cell);
}

void addEdges(Overlay& overlay, const OrientedBox& box, const Overlay::Style& style) {
    const std::array<Vec3, 8> corners = box.corners();
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        for (const std::size_t bit : {1U, 2U, 4U}) {
            if ((corner & bit) == 0) {
                overlay.strokes.push_back({corners[corner], corners[corner | bit], style});
            }
        }
    }
}

void addRing(Overlay& overlay, const Vec3& centre, double radius, const Overlay::Style& style) {
    constexpr int sides = 40;
    const auto corner = [&](int side) {
        return centre + Rotation::fromYaw(360.0 * side / sides).apply({0, 0, radius});
    };
    for (int side = 0; side < sides; ++side) {
        overlay.strokes.push_back({corner(side), corner(side + 1), style});
    }
}

} // namespace

std::optional<ObjectAddress> objectAt(const Workbench& bench, const Pointer& pointer) {
    const std::shared_ptr<const PreviewSnapshot> snapshot = bench.preview().snapshot();
    const std::optional<ShownObject> hit =
        snapshot != nullptr && snapshot->scene->hasObjects ? pick(*snapshot, bench, pointer) : std::nullopt;
    if (!hit) {
        return std::nullopt;
    }
    return ObjectAddress{hit->address.grouping, hit->inlineIndex.has_value(),
                         hit->tableRow.value_or(static_cast<std::uint32_t>(hit->inlineIndex.value_or(0))),
                         ObjectShapes::repeatShift(snapshot->scene->grids[hit->address.grouping], hit->address.cell)};
}

std::optional<ObjectHandles> objectHandles(const Workbench& bench, double metresPerPixel) {
    const Focus& focus = bench.focus();
    if (focus.item.kind != ItemKind::object || !exists(bench.design(), focus.item)) {
        return std::nullopt;
    }
    const Grouping& grouping = bench.world().groupings[focus.item.index];
    const InlineObject& object = grouping.source.objects[focus.item.part];
    ObjectHandles handles{.item = focus.item,
                          .foot = object.position + (focus.object ? focus.object->offset : Vec3{}),
                          .onGround = grouping.grid.axes == Axes::xz};
    if (const std::optional<OrientedBox> box = selectedBox(bench)) {
        handles.foot.y = box->pivot.y;
    }
    const double radius = std::max(0.6 * sizeOf(bench.world(), object), ringPixels * metresPerPixel);
    const Vec3 nose = handles.foot + Rotation::fromYaw(object.yaw).apply({0, 0, radius});
    handles.nose = grouping.grid.axes != Axes::xy && limits::allows(nose) ? std::optional(nose) : std::nullopt;
    return limits::allows(handles.foot) ? std::optional(handles) : std::nullopt;
}

void addSelectedObject(Overlay& overlay, const Workbench& bench, double metresPerPixel) {
    const QRgb accent = accentColour().rgb();
    if (const std::optional<OrientedBox> drawn = selectedBox(bench)) {
        const OrientedBox box = drawn->grownTo(12 * metresPerPixel); // so that its edges do not run together
        addEdges(overlay, box, {.colour = qRgba(20, 24, 31, 170), .width = 4, .onGround = false});
        addEdges(overlay, box, {.colour = accent, .width = 1.8F, .onGround = false});
    }
    const std::optional<ObjectHandles> handles = objectHandles(bench, metresPerPixel);
    if (!handles) {
        return;
    }
    const Overlay::Style style{.colour = accent, .onGround = false};
    if (const std::optional<Vec3>& nose = handles->nose) {
        addRing(overlay, handles->foot, length(*nose - handles->foot), style);
        overlay.strokes.push_back({handles->foot, *nose, style});
        overlay.markers.push_back({*nose, Mark::waypoint, {}, style});
    }
    overlay.markers.push_back({handles->foot, Mark::handle, {}, {.colour = accent, .onGround = handles->onGround}});
}

void addFootprint(Overlay& overlay, const Workbench& bench, const std::string& asset, const Vec3& point) {
    if (bench.grid() == nullptr || bench.grid()->axes() == Axes::xy) {
        return;
    }
    const double size =
        hasAssets(bench.world()) ? sizeOf(bench.world(), {asset}) : newAsset(bench.design(), asset).size.value_or(1);
    addRing(overlay, point, size / 2, {.colour = qRgb(255, 255, 255), .onGround = bench.grid()->axes() == Axes::xz});
}

} // namespace farfield
