#include "object_advice.h"

#include "farfield/world/tables.h"
#include "farfield/world/text.h"
#include "object_reach.h"

namespace farfield {
namespace {

/// Counts some rows of a table, and remembers the first.
struct RowTally {
    std::size_t count = 0;
    std::uint32_t first = UINT32_MAX;

    void add(std::span<const std::uint32_t> sortedRows) {
        count += sortedRows.size();
        first = sortedRows.empty() ? first : std::min(first, sortedRows.front());
    }
};

/// "'oak' (objects.csv:12)", or "'oak'" for an inline object.
std::string describeRow(const ObjectTable& table, std::uint32_t row) {
    return text::quote(table.assetNames[table.assets[row]].text) +
           (table.lines.empty() ? "" : text::join(" (", table.file, ":", table.lines[row], ")"));
}

class ObjectAdviser {
public:
    explicit ObjectAdviser(const World& world) : world_(world) {}

    std::vector<Finding> run(const std::vector<Grid>& grids) {
        checkBlankBytes();
        for (std::size_t grouping = 0; grouping < grids.size(); ++grouping) {
            if (const GroupingObjects* objects = grids[grouping].objects().get()) {
                for (const ObjectIndex* index : {&objects->fromTable(), &objects->inlined()}) {
                    if (index->table != nullptr) {
                        checkCells(grouping, grids[grouping], *index);
                        checkReach(grouping, grids[grouping], *index);
                        markTaken(grouping, *index);
                    }
                }
            }
        }
        checkTaken();
        return std::move(findings_);
    }

private:
    /// Which rows of a table any grouping takes.
    struct TakenRows {
        const ObjectTable* table;
        std::size_t firstGrouping;
        std::vector<char> taken;
    };

    void warn(std::size_t grouping, const ObjectTable& table, std::uint32_t row, std::string message) {
        FieldPath path{"groupings", std::to_string(grouping), "source", table.file.empty() ? "objects" : "file"};
        if (table.file.empty()) {
            path.push_back(std::to_string(row));
        }
        findings_.push_back({{Severity::warning, std::move(path), std::move(message)}});
    }

    /// `one` and `many` go on from "1 object" and "2 objects".
    void warnLeftOut(std::size_t grouping, const ObjectTable& table, const RowTally& rows, const std::string& one,
                     const std::string& many) {
        if (rows.count > 0) {
            warn(grouping, table, rows.first,
                 text::join(rows.count,
                            rows.count == 1 ? " object " + one + ", so it is left out: "
                                            : " objects " + many + ", so they are left out; the first is ",
                            describeRow(table, rows.first)));
        }
    }

    void checkBlankBytes() {
        const std::shared_ptr<const AssetTable> table = assetsOf(world_)->table();
        if (table != nullptr && table->blankBytes > 0) {
            findings_.push_back({{Severity::warning,
                                  {"asset_table", "file"},
                                  text::join(table->blankBytes, table->blankBytes == 1 ? " asset" : " assets", " in ",
                                             table->file, table->blankBytes == 1 ? " has" : " have",
                                             " a blank 'bytes', which counts as 0, so memory figures are too low")}});
        }
    }

    void checkCells(std::size_t grouping, const Grid& grid, const ObjectIndex& index) {
        const Grouping& definition = world_.groupings[grouping];
        const std::string name = text::quote(definition.name);
        RowTally outside;
        outside.add(index.rowsOutside);
        warnLeftOut(grouping, *index.table, outside, "lies outside the grid of " + name,
                    "lie outside the grid of " + name);
        RowTally disabled;
        for (std::size_t cell = 0; !definition.grid.disabled.empty() && cell < index.cells.size(); ++cell) {
            if (grid.isDisabled(index.cells[cell])) {
                disabled.add(index.rowsIn(index.cells[cell]));
            }
        }
        warnLeftOut(grouping, *index.table, disabled, "lies in a disabled cell of " + name,
                    "lie in disabled cells of " + name);
    }

    void checkReach(std::size_t grouping, const Grid& grid, const ObjectIndex& index) {
        const Grouping& definition = world_.groupings[grouping];
        const std::vector<ReachCheck::Reach> found =
            ReachCheck(world_, definition, grid).find(index, grid.objects()->catalog());
        if (found.empty()) {
            return;
        }
        const ReachCheck::Reach& worst = *std::ranges::max_element(found, {}, &ReachCheck::Reach::metres);
        warn(grouping, *index.table, worst.row,
             text::join("the object ", describeRow(*index.table, worst.row), " reaches ", std::ceil(worst.metres),
                        " m out of its cell of ", text::quote(definition.name), ", so a player with blueprint ",
                        text::quote(worst.blueprint->name), " could touch it while it is not loaded",
                        found.size() > 1 ? text::join(", and ", found.size() - 1, " more likewise") : "",
                        "; give large objects a grouping with larger cells, or widen the blueprint"));
    }

    void markTaken(std::size_t grouping, const ObjectIndex& index) {
        auto rows = std::ranges::find(tables_, index.table.get(), &TakenRows::table);
        if (rows == tables_.end()) {
            rows = tables_.insert(rows, {index.table.get(), grouping, std::vector<char>(index.table->size())});
        }
        for (const std::vector<std::uint32_t>* taken : {&index.rows, &index.rowsOutside}) {
            for (const std::uint32_t row : *taken) {
                rows->taken[row] = 1;
            }
        }
    }

    void checkTaken() {
        for (const auto& [table, grouping, taken] : tables_) {
            const RowTally left{static_cast<std::size_t>(std::ranges::count(taken, 0)),
                                static_cast<std::uint32_t>(std::ranges::find(taken, 0) - taken.begin())};
            warnLeftOut(grouping, *table, left, "is taken by no grouping, for its size or its tag",
                        "are taken by no grouping, for their sizes or their tags");
        }
    }

    const World& world_;
    std::vector<TakenRows> tables_;
    std::vector<Finding> findings_;
};

} // namespace

std::vector<Finding> adviseOnObjects(const World& world, const std::vector<Grid>& grids) {
    return ObjectAdviser(world).run(grids);
}

} // namespace farfield
