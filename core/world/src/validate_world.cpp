#include "farfield/world/chunk_names.h"
#include "farfield/world/fields.h"
#include "farfield/world/profiles.h"
#include "farfield/world/range_check.h"
#include "farfield/world/user_check.h"
#include "validate_control.h"

#include <bit>
#include <map>
#include <set>

namespace farfield {
namespace {

using text::quote;

bool usable(const AxisSizes& sizes) {
    using namespace fields;
    const auto allowed = [](double size) { return inRange(size, cellSize); };
    return inRange(sizes.cellCount(), axisCellCount) &&
           (sizes.each.empty() ? allowed(sizes.size) : std::all_of(sizes.each.begin(), sizes.each.end(), allowed));
}

bool usable(const World& world, const GridDefinition& definition) {
    return usable(definition.rows) && usable(definition.columns) && usable(definition.layers.value_or(AxisSizes{})) &&
           limits::allows(definition.origin.value_or(world.origin));
}

/// What a blueprint asks for whichever way the player looks.
Blueprint allRound(const Blueprint& blueprint) {
    return scaled(blueprint, blueprint.view && fields::inRange(blueprint.view->behind, fields::Number{0, 1, ""})
                                 ? blueprint.view->behind
                                 : 1);
}

bool coversNeighbours(const Blueprint& blueprint) {
    const int widest =
        blueprint.rings.empty() ? 0 : std::max_element(blueprint.rings.begin(), blueprint.rings.end())->value_or(0);
    if (widest >= (blueprint.shape == Shape::square ? 1 : 2)) {
        return true;
    }
    for (std::int64_t row = -1; row <= 1; ++row) {
        for (std::int64_t column = -1; column <= 1; ++column) {
            if (std::none_of(blueprint.cells.begin(), blueprint.cells.end(),
                             [&](const BlueprintCells& box) { return box.offsets().contains({row, column, 0}); })) {
                return false;
            }
        }
    }
    return true;
}

class WorldCheck {
public:
    explicit WorldCheck(const World& world) : world_(world) {}

    std::vector<Problem> run() {
        fields::RangeCheck(problems_).check(world_, fields::Record{});
        checkNames();
        if (world_.groupings.empty() || std::ssize(world_.groupings) > limits::groupings) {
            problems_.error("groupings", "a world needs at least one grouping, and the limit is ", limits::groupings);
        }
        problems_.forEach("groupings", world_.groupings, [this](const Grouping& item) { checkGrouping(item); });
        problems_.forEach("blueprints", world_.blueprints, [this](const Blueprint& item) { checkBlueprint(item); });
        checkSwitches(world_, problems_);
        checkPlatforms(world_, grids_, problems_);
        checkUsers();
        return problems_.take();
    }

private:
    template <class Item>
    void checkUnique(std::string_view key, const std::vector<Item>& items, std::string_view what,
                     std::set<std::string_view>& taken) {
        problems_.forEach(key, items, [&](const Item& item) {
            if (!item.name.empty() && !taken.insert(item.name).second) {
                problems_.error("name", "there is already a ", what, " named ", quote(item.name),
                                "; names must differ");
            }
        });
    }

    void checkNames() {
        std::array<std::set<std::string_view>, 7> taken;
        checkUnique("groupings", world_.groupings, "grouping", taken[0]);
        checkUnique("blueprints", world_.blueprints, "blueprint", taken[1]);
        checkUnique("regions", world_.regions, "region", taken[2]);
        checkUnique("players", world_.players, "player or keep-alive", taken[3]);
        checkUnique("keep_alives", world_.keepAlives, "player or keep-alive", taken[3]);
        checkUnique("profiles", world_.profiles, "profile", taken[4]);
        checkUnique("switches", world_.switches, "switch", taken[5]);
        checkUnique("triggers", world_.triggers, "trigger", taken[6]);
    }

    void checkGrouping(const Grouping& grouping) {
        const std::optional<Grid>& grid = grids_.emplace_back(checkGrid(grouping));
        checkSource(grouping);
        if (grouping.lods.empty()) {
            problems_.error("lods", "a grouping needs at least one LOD group, such as [{}]");
        } else if (std::ssize(grouping.lods) > limits::lods) {
            problems_.error("lods", "there are ", grouping.lods.size(), " LODs, past the limit of ", limits::lods);
        }
        int spanBefore = 0;
        problems_.forEach("lods", grouping.lods, [&](const LodGroup& lod) {
            spanBefore = lod.span ? checkSpan(*lod.span, spanBefore, grid) : std::max(spanBefore, 1);
            checkPool(lod.pool);
            if (grid) {
                problems_.forEach("overrides", lod.overrides, [&](const Override& box) { checkGridBox(box, *grid); });
            }
        });
    }

    /// `before` is 0 for LOD 1. Returns the span that the next LOD is compared with.
    int checkSpan(int span, int before, const std::optional<Grid>& grid) {
        if (span < 1 || span > limits::span) {
            return std::max(before, 1); // reported with the ranges
        }
        const auto lower = static_cast<int>(std::bit_floor(static_cast<unsigned>(span)));
        if (before == 0 && span != 1) {
            problems_.error("span", "LOD 1 always has span 1, not ", span, "; for larger sets, make the cells larger");
        } else if (lower != span) {
            problems_.error("span", "'span' must be a power of two, such as ", lower, " or ", 2 * lower, ", not ",
                            span);
        } else if (before > 0 && (span < before || span > limits::spanStep * before)) {
            problems_.error("span", "'span' must be from ", before, " to ",
                            std::min(limits::spanStep * before, limits::span), " here, not ", span, ": from 1 to ",
                            limits::spanStep, " times that of the LOD before");
        } else if (grid && span > before) {
            checkSeams(span, *grid);
        }
        return std::max(lower, before);
    }

    void checkSeams(int span, const Grid& grid) {
        constexpr std::array<std::string_view, 3> names{"rows", "columns", "layers"};
        for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
            if (const Axis& axis = grid.axis(dimension); axis.endless() && axis.count() % span != 0) {
                problems_.error("span", "the endless ", names[dimension], " number ", axis.count(),
                                ", which is not a multiple of span ", span, "; use a smaller span, or ",
                                (axis.count() / span + 1) * span, " ", names[dimension]);
                return;
            }
        }
    }

    std::optional<Grid> checkGrid(const Grouping& grouping) {
        const auto scope = problems_.enter("grid");
        const GridDefinition& definition = grouping.grid;
        if (definition.axes == Axes::xyz && !definition.layers) {
            problems_.error("", "an xyz grid needs 'layers', such as {count: 4, size: 100}");
            return std::nullopt;
        }
        if (definition.axes != Axes::xyz && definition.layers) {
            problems_.warning("layers", "'layers' does nothing on a two-axis grid; add 'axes: xyz'");
        }
        if (!usable(world_, definition)) {
            return std::nullopt; // reported with the ranges
        }
        std::optional<Grid> grid = gridOf(world_, definition);
        if (!grid) {
            problems_.error("", "the grid reaches past the limit of 10^12 m");
            return std::nullopt;
        }
        problems_.forEach("disabled", definition.disabled, [&](const CellBox& box) { checkGridBox(box, *grid); });
        checkRepeats(grouping, *grid);
        return grid;
    }

    void checkGridBox(const CellBox& box, const Grid& grid) {
        checkLayers(box, grid, problems_);
        const CellBlock block = grid.resolve(box);
        if (!block.empty() && (!grid.all().contains(block.min) || !grid.all().contains(block.max))) {
            problems_.warning("", "this box reaches outside the grid, whose last cell is ", text::cell(grid.all().max));
        }
    }

    void checkRepeats(const Grouping& grouping, const Grid& grid) {
        for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
            const Axis& axis = grid.axis(dimension);
            Repeat& first = repeats_[grid.component(dimension)];
            if (axis.endless() && first.grouping == nullptr) {
                first = {&grouping, axis.length()};
            } else if (axis.endless() && std::abs(first.length - axis.length()) > first.length * 1e-9) {
                problems_.warning("", "grouping ", quote(grouping.name), " repeats every ", axis.length(), " m along ",
                                  std::string_view("xyz").substr(grid.component(dimension), 1), " but ",
                                  quote(first.grouping->name), " every ", first.length, " m, so they drift apart");
            }
        }
    }

    void checkSource(const Grouping& grouping) {
        const auto scope = problems_.enter("source");
        const Source& source = grouping.source;
        if (source.kind == SourceKind::terrain && source.pack.empty()) {
            problems_.error("", "a terrain source needs 'pack', the path of a pack from 'farfield import'");
        } else if (source.kind != SourceKind::terrain && !source.pack.empty()) {
            problems_.warning("pack", "'pack' does nothing without 'kind: terrain'");
        }
        const auto hasPattern = [](const LodGroup& lod) { return !lod.pattern.empty(); };
        if (source.kind == SourceKind::files && source.pattern.empty() &&
            !std::all_of(grouping.lods.begin(), grouping.lods.end(), hasPattern)) {
            problems_.error("", "a files source needs 'pattern', such as \"{row}_{column}.glb\"");
        } else if (source.kind == SourceKind::files) {
            checkPatterns(grouping);
        }
        if ((source.kind == SourceKind::noise || source.kind == SourceKind::terrain) && !grouping.hasTerrain()) {
            problems_.warning("kind", "terrain needs an xz grid, so this grouping's chunks are placeholders");
        }
    }

    void checkPatterns(const Grouping& grouping) {
        std::map<std::string, int> lodOfFile;
        for (int lod = 1; lod <= std::ssize(grouping.lods); ++lod) {
            const Result<ChunkNames> names = ChunkNames::of(grouping, lod);
            if (!names) {
                problems_.error("pattern", "LOD ", lod, ": ", names.error().message);
                return;
            }
            const int span = usableSpan(grouping, lod);
            const std::string first = names->nameOf({});
            const int other = lodOfFile.try_emplace(first, lod).first->second;
            const bool oneForAll = first == names->nameOf({{span + 1, span + 1, span + 1}});
            if (usableSpan(grouping, other) != span && !oneForAll) {
                problems_.error("pattern", "LODs ", other, " and ", lod, " have different spans, but both read ",
                                text::quote(first), "; add {lod} to the pattern, or give each LOD its own");
                return;
            }
        }
    }

    void checkPool(const PoolDefinition& pool) {
        const auto scope = problems_.enter("pool");
        if (pool.kind == PoolKind::lru && !pool.capacity) {
            problems_.error("", "an lru pool needs 'capacity', the most sets that it keeps");
        } else if (pool.kind == PoolKind::distance && !pool.distance) {
            problems_.error("", "a distance pool needs 'distance', in cells");
        } else if (pool.kind == PoolKind::none && (pool.capacity || pool.distance)) {
            problems_.warning("", "this pool keeps nothing; set its 'kind' to lru or distance");
        } else if (pool.kind == PoolKind::lru && pool.distance) {
            problems_.warning("distance", "'distance' does nothing in an lru pool; use 'kind: distance'");
        }
    }

    void checkBlueprint(const Blueprint& blueprint) {
        const std::array given{!blueprint.rings.empty(), !blueprint.ranges.empty(), !blueprint.cells.empty()};
        if (std::count(given.begin(), given.end(), true) != 1) {
            problems_.error("",
                            "a blueprint needs exactly one of 'rings', 'ranges' and 'cells', with at least one entry");
            return;
        }
        if (std::ssize(blueprint.rings) > limits::lods || std::ssize(blueprint.ranges) > limits::lods) {
            problems_.error("", "this blueprint is past the limit of ", limits::lods, " LODs");
        }
        problems_.forEach("cells", blueprint.cells, [this](const BlueprintCells& box) {
            const auto farOut = [](const IndexRange& range) { return range.min < -INT32_MAX || range.max > INT32_MAX; };
            const std::array ranges{box.rows, box.columns, box.layers.value_or(IndexRange{})};
            if (std::any_of(ranges.begin(), ranges.end(), [](const IndexRange& range) { return range.all; })) {
                problems_.error(
                    "", "a blueprint's cells are offsets, so 'all' has no meaning; write a range such as -2..2");
            } else if (std::any_of(ranges.begin(), ranges.end(), farOut)) {
                problems_.error("", "these offsets are past the limit of ", INT32_MAX, " cells");
            }
        });
        if (const double cells = leastPatternSize(world_, blueprint); cells > limits::cellsPerPattern) {
            problems_.error("", pastCellLimit("this pattern", cells));
        }
        if (blueprint.view && !blueprint.cells.empty()) {
            problems_.warning("view", "with 'cells', 'view' changes only the order of loading; use 'rings' or 'ranges' "
                                      "to load less behind the player");
        }
        if (blueprint.cushion > 0 && blueprint.ranges.empty() && !coversNeighbours(allRound(blueprint))) {
            problems_.warning("cushion",
                              "the pattern leaves out some of the key cell's neighbours, so within the cushion "
                              "the player can stand on nothing; widen the pattern or drop the cushion");
        }
    }

    void checkUsers() {
        UserCheck users(world_, std::move(grids_), problems_);
        problems_.forEach("regions", world_.regions, [&](const Region& region) {
            double cells = 0;
            problems_.forEach("cells", region.cells, [&](const RegionCells& box) { cells += users.cells(box); });
            if (cells > limits::cellsPerPattern) {
                problems_.error("cells", pastCellLimit("this region", cells));
            }
        });
        problems_.forEach("players", world_.players, [&](const Player& player) { users.player(player); });
        problems_.forEach("keep_alives", world_.keepAlives, [&](const KeepAlive& item) { users.keepAlive(item); });
        checkOrder(world_, users, problems_);
        checkTriggers(world_, users, problems_);
    }

    struct Repeat {
        const Grouping* grouping = nullptr;
        double length = 0;
    };

    const World& world_;
    ProblemList problems_;
    std::vector<std::optional<Grid>> grids_;
    std::array<Repeat, 3> repeats_; // the first grouping that repeats along x, y and z
};

} // namespace

std::optional<Grid> gridOf(const World& world, const GridDefinition& definition) {
    if (!usable(world, definition) || (definition.axes == Axes::xyz && !definition.layers)) {
        return std::nullopt;
    }
    Grid grid(world, definition);
    const double longest = std::max({grid.rows().length(), grid.columns().length(), grid.layers().length()});
    return longest <= 2 * limits::position ? std::optional(std::move(grid)) : std::nullopt;
}

std::optional<Grid> gridOf(const World& world, const Grouping& grouping) {
    std::optional<Grid> grid = gridOf(world, grouping.grid);
    return grid && grouping.source.kind == SourceKind::objects ? Grid(world, grouping) : std::move(grid);
}

int usableSpan(const Grouping& grouping, int lod) {
    int span = 1;
    for (int index = 0; index < std::min<std::ptrdiff_t>(lod, std::ssize(grouping.lods)); ++index) {
        span = std::clamp(grouping.lods[index].span.value_or(1), span, limits::span);
    }
    return static_cast<int>(std::bit_floor(static_cast<unsigned>(span)));
}

std::vector<Problem> validate(const World& world) {
    std::vector<Problem> problems = WorldCheck(world).run();
    const std::vector<Problem> content = validateContent(world);
    problems.insert(problems.end(), content.begin(), content.end());
    return problems;
}

} // namespace farfield
