#include "farfield/editing/paint.h"

#include "farfield/editing/weight.h"
#include "farfield/world/block_grid.h"
#include "farfield/world/limits.h"

#include <set>

namespace farfield {
namespace {

/// Converts between a file's boxes and blocks of cells. Without a grid, the boxes are a blueprint's offsets.
struct BoxMapper {
    std::optional<Grid> grid;

    CellBlock blockOf(const CellBox& box) const {
        CellBlock block = grid ? grid->resolve(box) : BlueprintCells{box}.offsets();
        for (int dimension = 0; dimension < 3; ++dimension) { // a file with errors can go past the limit
            block.min[dimension] = std::max(block.min[dimension], -limits::index);
            block.max[dimension] = std::min(block.max[dimension], limits::index);
        }
        return block;
    }

    CellBox boxOf(const CellBlock& block) const {
        CellBox box{{block.min.row, block.max.row}, {block.min.column, block.max.column}};
        if (grid ? grid->dimensions() == 3 : block.min.layer != 0 || block.max.layer != 0) {
            box.layers = {block.min.layer, block.max.layer};
        }
        return box;
    }

    /// Whether a box has a comment, a custom key or `all`. Such a box is kept as written unless it loses cells.
    bool keepsItsText(const CellBox& box) const {
        return box.lineage.annotated || box.rows.all || box.columns.all || box.layers.value_or(IndexRange{}).all ||
               blockOf(box).empty();
    }

    template <class Box, class Selects>
    CellSet cellsOf(const std::vector<Box>& boxes, const Selects& selects) const {
        std::vector<CellBlock> blocks;
        for (const Box& box : boxes) {
            if (selects(box)) {
                blocks.push_back(blockOf(box));
            }
        }
        return CellSet(blocks);
    }

    /// Replaces the selected boxes with boxes like `model` that cover `cells`. If none is selected, the new ones go at
    /// `index`.
    template <class Box, class Selects>
    void store(std::vector<Box>& boxes, const Selects& selects, const Box& model, const CellSet& cells,
               std::size_t index) const {
        if (cells == cellsOf(boxes, selects)) {
            return;
        }
        const auto first = std::find_if(boxes.begin(), boxes.end(), selects);
        index = first != boxes.end() ? first - boxes.begin() : index;
        std::vector<Box> fresh;
        std::multimap<std::pair<EndlessCell, EndlessCell>, Box> old;
        for (const Box& box : boxes) {
            if (selects(box) && keepsItsText(box) && (CellSet(blockOf(box)) - cells).empty()) {
                fresh.push_back(box);
            } else if (selects(box)) {
                old.insert({{blockOf(box).min, blockOf(box).max}, box});
            }
        }
        const CellSet loose = cells - cellsOf(fresh, selects);
        std::erase_if(boxes, selects);
        std::vector<std::size_t> changed;
        for (const CellBlock& block : loose.boxes()) {
            if (auto same = old.extract({block.min, block.max})) {
                fresh.push_back(std::move(same.mapped()));
            } else {
                changed.push_back(fresh.size());
                static_cast<CellBox&>(fresh.emplace_back(model)) = boxOf(block);
            }
        }
        // A box that has grown or shrunk keeps its comment.
        for (const auto& [corners, box] : old) {
            const auto successor =
                std::find_if(changed.begin(), changed.end(), [&, &gone = box](std::size_t candidate) {
                    return !blockOf(fresh[candidate]).within(blockOf(gone)).empty();
                });
            if (successor != changed.end()) {
                fresh[*successor].lineage = box.lineage;
                changed.erase(successor);
            }
        }
        std::stable_sort(fresh.begin(), fresh.end(), [this](const Box& a, const Box& b) {
            return std::pair(blockOf(a).min.layer, blockOf(a).min) < std::pair(blockOf(b).min.layer, blockOf(b).min);
        });
        boxes.insert(boxes.begin() + static_cast<std::ptrdiff_t>(index), fresh.begin(), fresh.end());
    }
};

constexpr auto everyBox = [](const CellBox&) { return true; };

int groupingOf(const PaintTarget& target) {
    return target.item.kind == ItemKind::region ? target.grouping : target.item.index;
}

std::optional<BoxMapper> mapperFor(const World& world, const PaintTarget& target) {
    if (target.item.kind == ItemKind::blueprint) {
        return BoxMapper{};
    }
    std::optional<Grid> grid = gridOf(world, world.groupings[groupingOf(target)].grid);
    return grid ? std::optional(BoxMapper{std::move(grid)}) : std::nullopt;
}

/// Calls `visit(boxes, model, matches)` for a region or a blueprint. `matches` selects the boxes of the target's
/// grouping.
template <class AnyWorld, class Visit>
void withLodBoxes(AnyWorld& world, const PaintTarget& target, Visit&& visit) {
    if (target.item.kind == ItemKind::blueprint) {
        visit(world.blueprints[target.item.index].cells, BlueprintCells{}, everyBox);
    } else {
        const std::string& name = world.groupings[target.grouping].name;
        visit(world.regions[target.item.index].cells, RegionCells{{}, name},
              [&name](const RegionCells& box) { return box.grouping == name; });
    }
}

bool sameValues(const Override& a, const Override& b) {
    return a.bytes == b.bytes && a.diskBytes == b.diskBytes && a.chunks == b.chunks && a.assets == b.assets &&
           a.attachTime == b.attachTime && a.detachTime == b.detachTime;
}

/// The last match wins, so only boxes that follow one another with the same values may be packed together.
void changeOverrides(std::vector<Override>& overrides, const BoxMapper& mapper, const CellSet& cells,
                     const Override* painted) {
    std::vector<std::vector<Override>> runs;
    for (const Override& box : overrides) {
        if (runs.empty() || !sameValues(runs.back().front(), box)) {
            runs.emplace_back();
        }
        runs.back().push_back(box);
    }
    // Painted cells leave every other box, so any run with the same values can take them.
    auto targetRun = std::find_if(runs.begin(), runs.end(), [&](const auto& run) {
        return painted != nullptr && sameValues(run.front(), *painted);
    });
    if (painted != nullptr && targetRun == runs.end()) {
        targetRun = runs.emplace(runs.end());
    }
    overrides.clear();
    for (auto run = runs.begin(); run != runs.end(); ++run) {
        const CellSet present = mapper.cellsOf(*run, everyBox);
        const Override model = run == targetRun && painted != nullptr ? *painted : run->front();
        mapper.store(*run, everyBox, model, run == targetRun ? present | cells : present - cells, 0);
        overrides.insert(overrides.end(), run->begin(), run->end());
    }
}

/// A brush that has no assets of its own leaves each cell those that an override has given it.
void paintOverrides(std::vector<Override>& overrides, const BoxMapper& mapper, CellSet cells, const Override& brush) {
    std::map<std::vector<std::string>, CellSet> byAssets;
    for (auto box = overrides.rbegin(); box != overrides.rend() && !brush.assets; ++box) {
        if (const std::optional<std::vector<std::string>>& assets = box->assets) {
            if (const CellSet part = cells & mapper.blockOf(*box); !part.empty()) {
                byAssets[*assets] = byAssets[*assets] | part;
                cells = cells - part;
            }
        }
    }
    changeOverrides(overrides, mapper, cells, &brush);
    for (const auto& [assets, part] : byAssets) {
        Override painted = brush;
        painted.assets = assets;
        changeOverrides(overrides, mapper, part, &painted);
    }
}

/// The cells of all the blocks that have any of these.
CellSet withWholeBlocks(const CellSet& cells, const Grid& grid, int span) {
    if (span == 1) {
        return cells;
    }
    std::vector<CellBlock> boxes = cells.boxes();
    for (const CellBlock& box : cells.boxes()) {
        if (const CellBlock blocks = wholeBlocks(grid, box, span); !blocks.empty()) {
            boxes.push_back(blocks);
        }
    }
    return CellSet(boxes);
}

/// Paints or erases in a region or a blueprint. A region gains and loses whole blocks, since a claim on one cell loads
/// its block. Of a block's other cells, those at a better LOD stay there.
void changeLodBoxes(World& world, const PaintTarget& target, const BoxMapper& mapper, const CellSet& cells,
                    bool paints) {
    const auto blocksAt = [&](int lod) {
        return mapper.grid ? withWholeBlocks(cells, *mapper.grid, usableSpan(world.groupings[target.grouping], lod))
                           : cells;
    };
    withLodBoxes(world, target, [&](auto& boxes, auto model, const auto& matches) {
        std::set<int> lods{target.lod};
        for (const auto& box : boxes) {
            lods.insert(box.lod);
        }
        CellSet painted = blocksAt(target.lod);
        const bool grew = painted != cells;
        for (const int lod : lods) {
            const auto selects = [&](const auto& box) { return box.lod == lod && matches(box); };
            const auto worse = std::find_if(boxes.begin(), boxes.end(),
                                            [&](const auto& box) { return box.lod > lod && matches(box); });
            CellSet result = mapper.cellsOf(boxes, selects);
            if (!paints || lod < target.lod) {
                result = result - blocksAt(lod);
                painted = grew ? painted - result : painted;
            } else {
                result = lod == target.lod ? result | painted : result - painted;
            }
            model.lod = lod;
            mapper.store(boxes, selects, model, result, worse - boxes.begin());
        }
    });
}

void change(World& world, const PaintTarget& target, CellSet cells, bool paints) {
    const std::optional<BoxMapper> mapper = mapperFor(world, target);
    if (!mapper) {
        return;
    }
    if (target.weight) {
        paintWeight(world, target.item.index, cells, paints ? *target.weight : 1);
        return;
    }
    if (mapper->grid && target.item.kind != ItemKind::region) {
        cells = gridCellsOf(*mapper->grid, cells);
    } else if (mapper->grid && paints) {
        cells = cells & mapper->grid->clip(cells.bounds());
    }
    if (target.item.kind == ItemKind::grouping) {
        std::vector<CellBox>& boxes = world.groupings[target.item.index].grid.disabled;
        const CellSet present = mapper->cellsOf(boxes, everyBox);
        mapper->store(boxes, everyBox, CellBox{}, paints != target.enables ? present | cells : present - cells, 0);
    } else if (target.item.kind == ItemKind::lod) {
        std::vector<Override>& overrides = world.groupings[target.item.index].lods[target.item.part].overrides;
        if (mapper->grid) { // an override on any cell of a block applies to all of it
            cells = withWholeBlocks(cells, *mapper->grid,
                                    usableSpan(world.groupings[target.item.index], target.item.part + 1));
        }
        paints ? paintOverrides(overrides, *mapper, cells, target.figures)
               : changeOverrides(overrides, *mapper, cells, nullptr);
    } else {
        changeLodBoxes(world, target, *mapper, cells, paints);
    }
}

} // namespace

CellSet gridCellsOf(const Grid& grid, const CellSet& cells) {
    std::vector<CellBlock> blocks;
    for (const CellBlock& box : cells.boxes()) {
        blocks.push_back(grid.clip(box));
    }
    for (int dimension = 0; dimension < 3; ++dimension) {
        const Axis& axis = grid.axis(dimension);
        for (std::size_t index = blocks.size(); axis.endless() && index-- > 0;) {
            CellBlock& block = blocks[index];
            const bool whole = block.extent(dimension) >= static_cast<double>(axis.count());
            block.min[dimension] = whole ? 1 : axis.gridIndex(block.min[dimension]);
            block.max[dimension] = whole ? axis.count() : axis.gridIndex(block.max[dimension]);
            if (block.min[dimension] > block.max[dimension]) { // across the seam
                CellBlock rest = block;
                rest.min[dimension] = 1;
                block.max[dimension] = axis.count();
                blocks.push_back(rest);
            }
        }
    }
    return CellSet(blocks);
}

CellSet disabledCells(const Grid& grid, const GridDefinition& definition) {
    return BoxMapper{grid}.cellsOf(definition.disabled, everyBox);
}

CellSet paintedCells(const World& world, const PaintTarget& target) {
    const std::optional<BoxMapper> mapper = mapperFor(world, target);
    CellSet cells;
    if (mapper && target.item.kind == ItemKind::grouping) {
        cells = mapper->cellsOf(world.groupings[target.item.index].grid.disabled, everyBox);
        cells = target.enables && mapper->grid ? CellSet(mapper->grid->all()) - cells : cells;
    } else if (mapper && target.item.kind == ItemKind::lod) {
        cells = mapper->cellsOf(world.groupings[target.item.index].lods[target.item.part].overrides, everyBox);
    } else if (mapper) {
        withLodBoxes(world, target, [&](const auto& boxes, const auto&, const auto& matches) {
            cells = mapper->cellsOf(boxes, [&](const auto& box) { return box.lod == target.lod && matches(box); });
        });
    }
    return cells;
}

void paint(World& world, const PaintTarget& target, const CellSet& cells) {
    change(world, target, cells, true);
}

void erase(World& world, const PaintTarget& target, const CellSet& cells) {
    change(world, target, cells, false);
}

CellSet floodArea(const World& world, const PaintTarget& target, const EndlessCell& start) {
    const std::optional<BoxMapper> mapper = mapperFor(world, target);
    if (!mapper || !mapper->grid || mapper->grid->clip({start, start}).empty()) {
        return {};
    }
    CellBlock layer = mapper->grid->all().movedBy(mapper->grid->repeatOffset(start));
    layer.min.layer = layer.max.layer = start.layer;
    CellSet blank = layer;
    for (const auto& [lod, cells] : copyCells(world, target, blank)) {
        if (cells.contains(start)) {
            return cells.partAt(start);
        }
        blank = blank - cells;
    }
    return blank.partAt(start);
}

CopiedCells copyCells(const World& world, const PaintTarget& target, const CellSet& area) {
    CopiedCells clipping;
    const std::optional<BoxMapper> mapper = mapperFor(world, target);
    if (mapper && mapper->grid && target.item.kind != ItemKind::region) {
        // Move them into the repeat in which the area begins.
        clipping[target.lod] =
            paintedCells(world, target).movedBy(mapper->grid->repeatOffset(area.bounds().min)) & area;
    } else if (mapper) {
        withLodBoxes(world, target, [&](const auto& boxes, const auto&, const auto& matches) {
            for (const auto& box : boxes) {
                if (matches(box) && !clipping.contains(box.lod)) {
                    clipping[box.lod] = mapper->cellsOf(boxes, [&](const auto& other) {
                        return other.lod == box.lod && matches(other);
                    }) & area;
                }
            }
        });
    }
    std::erase_if(clipping, [](const auto& entry) { return entry.second.empty(); });
    return clipping;
}

void pasteCells(World& world, PaintTarget target, const CopiedCells& clipping, const EndlessCell& offset) {
    const int worst = target.item.kind == ItemKind::region
                          ? static_cast<int>(world.groupings[target.grouping].lods.size())
                          : limits::lods;
    for (auto entry = clipping.end(); entry != clipping.begin();) { // the best LOD last, so that it wins
        target.lod = std::min((--entry)->first, worst);
        paint(world, target, entry->second.movedBy(offset));
    }
}

} // namespace farfield
