#include "streaming/model/plain_content.h"

namespace farfield::model {

const Asset* assetNamed(const World& world, const std::string& name) {
    const auto found =
        std::find_if(world.assets.begin(), world.assets.end(), [&](const Asset& asset) { return asset.name == name; });
    return found == world.assets.end() ? nullptr : &*found;
}

bool assetSurvives(const World& before, const World& after, const std::string& name) {
    const Asset* old = assetNamed(before, name);
    const Asset* next = assetNamed(after, name);
    return old != nullptr && next != nullptr && old->bytes == next->bytes && old->model == next->model;
}

PlainContent::PlainContent(const World& world, const Grouping& grouping)
    : world_(world), grouping_(grouping), grid_(world, grouping.grid) {
    for (const LodGroup& lod : grouping.lods) {
        spanOfLod_.push_back(lod.span.value_or(spanOfLod_.empty() ? 1 : spanOfLod_.back()));
        spans_.insert(spanOfLod_.back());
    }
    const Source& source = grouping.source;
    if (source.kind != SourceKind::objects) {
        return;
    }
    if (!source.file.empty()) {
        const ObjectTable& table = *world.tables->objects.at(source.file);
        for (std::size_t row = 0; row < table.size(); ++row) {
            addObject({table.assetNames[table.assets[row]].text, table.positions[row], table.yaws[row],
                       table.scales[row].x,
                       std::isnan(table.sizes[row]) ? std::nullopt : std::optional(table.sizes[row]),
                       std::string(table.tags[row])},
                      true);
        }
    }
    for (const InlineObject& object : source.objects) {
        addObject(object, false);
    }
}

void PlainContent::addObject(const InlineObject& object, bool inTable) {
    const Source& source = grouping_.source;
    const std::optional<double> assetSize = assetNamed(world_, object.asset)->size;
    const double size = object.size.value_or(assetSize ? *assetSize * object.scale : 1);
    const EndlessCell cell = grid_.cellAt(object.position);
    if (firstPlaceOf(grid_.gridCell(cell)) == cell && size >= source.minSize && size < source.maxSize.value_or(1e9) &&
        (source.tags.empty() || std::count(source.tags.begin(), source.tags.end(), object.tag) > 0)) {
        objects_[grid_.gridCell(cell)].push_back({object, size, inTable});
    }
}

bool PlainContent::hasContent(const EndlessCell& cell, int span) const {
    bool found = false;
    forEachCell(grid_.cellsOf(cell, span), [&](const EndlessCell& each) { found = found || hasContent(each); });
    return found;
}

std::vector<PlainObject> PlainContent::objectsOf(int lod, const GridCell& cell) const {
    const CellBlock cells = grid_.cellsOf(firstPlaceOf(cell), span(lod));
    std::vector<PlainObject> found;
    for (const auto& [each, objects] : objects_) {
        if (cells.contains(firstPlaceOf(each)) && grid_.hasContent(firstPlaceOf(each))) {
            found.insert(found.end(), objects.begin(), objects.end());
        }
    }
    return found;
}

bool PlainContent::applies(const Override& box, int lod, const GridCell& cell) const {
    bool found = false;
    forEachCell(grid_.cellsOf(firstPlaceOf(cell), span(lod)),
                [&](const EndlessCell& each) { found = found || PlainGrid::inBox(box, grid_.gridCell(each)); });
    return found;
}

std::set<std::string> PlainContent::assetsOf(int lod, const GridCell& cell) const {
    const LodGroup& group = grouping_.lods[lod - 1];
    std::vector<std::string> open = group.assets;
    for (const Override& box : group.overrides) {
        if (box.assets && applies(box, lod, cell)) {
            open = *box.assets;
        }
    }
    for (const PlainObject& each : objectsOf(lod, cell)) {
        std::string name = each.object.asset;
        for (int step = 0; step < group.simplify && !assetNamed(world_, name)->simpler.empty(); ++step) {
            name = assetNamed(world_, name)->simpler;
        }
        if (each.size >= group.minSize) {
            open.push_back(name);
        }
    }
    std::set<std::string> names;
    while (!open.empty()) {
        const Asset& asset = *assetNamed(world_, open.back());
        open.pop_back();
        if (names.insert(asset.name).second) {
            open.insert(open.end(), asset.needs.begin(), asset.needs.end());
        }
    }
    return names;
}

SetSpec PlainContent::spec(int lod, const GridCell& cell) const {
    const LodGroup& group = grouping_.lods[lod - 1];
    SetSpec result{.bytes = group.bytes.value_or(0),
                   .chunks = group.chunks,
                   .attachTime = group.attachTime,
                   .detachTime = group.detachTime};
    for (const Override& box : group.overrides) {
        if (applies(box, lod, cell)) {
            result.bytes = box.bytes.value_or(result.bytes);
            result.chunks = box.chunks.value_or(result.chunks);
            result.attachTime = box.attachTime.value_or(result.attachTime);
            result.detachTime = box.detachTime.value_or(result.detachTime);
        }
    }
    for (const PlainObject& each : objectsOf(lod, cell)) {
        result.bytes += each.size >= group.minSize ? group.objectBytes : 0;
        result.attachTime += each.size >= group.minSize ? group.objectTime : Time{0};
    }
    if (!grouping_.shareAssets) {
        for (const std::string& name : assetsOf(lod, cell)) {
            result.bytes += assetNamed(world_, name)->bytes;
        }
    }
    return result;
}

bool PlainContent::sameSet(const PlainContent& other, int lod, const GridCell& cell) const {
    if (span(lod) != other.span(lod)) {
        return false;
    }
    const Source& source = grouping_.source;
    const LodGroup& group = grouping_.lods[lod - 1];
    const LodGroup& otherGroup = other.grouping_.lods[lod - 1];
    const bool sameSource = source.kind == SourceKind::objects && other.grouping_.source.kind == SourceKind::objects
                                ? objectsOf(lod, cell) == other.objectsOf(lod, cell) &&
                                      group.minSize == otherGroup.minSize && group.simplify == otherGroup.simplify
                                : source == other.grouping_.source;
    const std::set<std::string> assets = assetsOf(lod, cell);
    return sameSource && spec(lod, cell) == other.spec(lod, cell) && assets == other.assetsOf(lod, cell) &&
           (assets.empty() || grouping_.shareAssets == other.grouping_.shareAssets) &&
           std::all_of(assets.begin(), assets.end(),
                       [&](const std::string& name) { return assetSurvives(other.world_, world_, name); });
}

} // namespace farfield::model
