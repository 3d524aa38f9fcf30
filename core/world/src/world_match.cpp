#include "farfield/world/world_match.h"

#include "farfield/world/name_index.h"

namespace farfield {
namespace {

template <class Item>
Result<IndexMatch> matchList(std::string_view noun, const std::vector<Item>& before, const std::vector<Item>& after,
                             const std::vector<Rename>& renames) {
    const NameIndex oldNames(before);
    const NameIndex newNames(after);
    IndexMatch match(before.size());
    std::vector<bool> taken(after.size());
    for (const Rename& rename : renames) {
        const auto refusal = [&](std::string_view cause) {
            return Error{text::join("cannot rename the ", noun, " ", text::quote(rename.from), " to ",
                                    text::quote(rename.to), ": ", cause)};
        };
        const std::optional<int> from = oldNames.find(rename.from);
        const std::optional<int> to = newNames.find(rename.to);
        if (!from || !to) {
            return refusal(from ? "the new world has none of the new name" : "the old world has none of that name");
        }
        if (match[*from] || taken[*to]) {
            return refusal("another rename uses one of these names");
        }
        match[*from] = to;
        taken[*to] = true;
    }
    for (std::size_t index = 0; index < before.size(); ++index) {
        const std::optional<int> namesake = newNames.find(before[index].name);
        if (!match[index] && namesake && !taken[*namesake]) {
            match[index] = namesake;
        }
    }
    return match;
}

template <class Item>
std::vector<std::string> namesMissingFrom(const std::vector<Item>& other, const std::vector<Item>& items) {
    const NameIndex names(other);
    std::vector<std::string> missing;
    for (const Item& item : items) {
        if (!names.find(item.name)) {
            missing.push_back(item.name);
        }
    }
    return missing;
}

template <class Item>
std::vector<Rename> guessList(const std::vector<Item>& before, const std::vector<Item>& after) {
    std::vector<Rename> renames;
    if (before.size() == after.size()) {
        const std::vector<std::string> went = namesMissingFrom(after, before);
        const std::vector<std::string> came = namesMissingFrom(before, after);
        for (std::size_t index = 0; index < std::min(went.size(), came.size()); ++index) {
            renames.push_back({went[index], came[index]});
        }
    }
    return renames;
}

} // namespace

Result<WorldMatch> matchWorlds(const World& before, const World& after, const Renames& renames) {
    Result<IndexMatch> groupings = matchList("grouping", before.groupings, after.groupings, renames.groupings);
    Result<IndexMatch> blueprints = matchList("blueprint", before.blueprints, after.blueprints, renames.blueprints);
    Result<IndexMatch> regions = matchList("region", before.regions, after.regions, renames.regions);
    for (const Result<IndexMatch>* list : {&groupings, &blueprints, &regions}) {
        if (!*list) {
            return list->error();
        }
    }
    return WorldMatch{std::move(*groupings), std::move(*blueprints), std::move(*regions)};
}

Renames guessRenames(const World& before, const World& after) {
    return {guessList(before.groupings, after.groupings), guessList(before.blueprints, after.blueprints),
            guessList(before.regions, after.regions)};
}

bool sameSource(const Grouping& a, const Grid& gridA, const Grouping& b, const Grid& gridB) {
    if (a.source.kind == SourceKind::objects && b.source.kind == SourceKind::objects) {
        return gridA.axes() == gridB.axes(); // each cell's objects decide
    }
    if (a.source != b.source || gridA.axes() != gridB.axes()) {
        return false;
    }
    if (a.source.kind == SourceKind::files) {
        return a.name == b.name; // file names can contain it
    }
    // Terrain is generated to tile with the length of each endless axis.
    return !a.hasTerrain() ||
           (gridA.rows().period() == gridB.rows().period() && gridA.columns().period() == gridB.columns().period());
}

bool sameLodContent(const Grouping& a, const Grouping& b, int lod) {
    const LodGroup& lodA = a.lods[lod - 1];
    const LodGroup& lodB = b.lods[lod - 1];
    if (a.span(lod) != b.span(lod)) {
        return false;
    }
    if (a.source.kind == SourceKind::files) {
        return lodA.pattern == lodB.pattern && lodA.name == lodB.name;
    }
    if (a.source.kind == SourceKind::objects) {
        return lodA.simplify == lodB.simplify && lodA.minSize == lodB.minSize;
    }
    return !a.hasTerrain() || lodA.resolution == lodB.resolution;
}

bool canReuseSource(const World& worldA, const Grouping& a, const World& worldB, const Grouping& b) {
    if (a.source.kind == SourceKind::objects &&
        (a.source != b.source || worldA.tables.get() != worldB.tables.get() || worldA.assets != worldB.assets ||
         worldA.assetTable != worldB.assetTable || (a.largestSpan() > 1 && a.grid.disabled != b.grid.disabled) ||
         a.grid.origin.value_or(worldA.origin) != b.grid.origin.value_or(worldB.origin))) {
        return false;
    }
    const Grid gridA(worldA, a.grid);
    const Grid gridB(worldB, b.grid);
    if (!sameSource(a, gridA, b, gridB) || a.lods.size() != b.lods.size() || a.grid.rows != b.grid.rows ||
        a.grid.columns != b.grid.columns || a.grid.layers != b.grid.layers) {
        return false;
    }
    // A model file may be in world coordinates, and its set is split into as many files as it has chunks.
    const bool files = a.source.kind == SourceKind::files;
    for (int lod = 1; lod <= std::ssize(a.lods); ++lod) {
        const LodGroup& lodA = a.lods[lod - 1];
        const LodGroup& lodB = b.lods[lod - 1];
        if (!sameLodContent(a, b, lod) || (files && (lodA.chunks != lodB.chunks || lodA.overrides != lodB.overrides))) {
            return false;
        }
    }
    return !files || a.grid.origin.value_or(worldA.origin) == b.grid.origin.value_or(worldB.origin);
}

} // namespace farfield
