#include "export_printer.h"

#include "farfield/formats/files.h"
#include "farfield/formats/values.h"
#include "farfield/world/block_grid.h"
#include "farfield/world/chunk_names.h"
#include "farfield/world/name_index.h"
#include "farfield/world/set_catalog.h"
#include "farfield/world/text.h"
#include "farfield/world/utf8_path.h"
#include "yaml_emitter.h"

#include <map>

namespace farfield {
namespace {

using yaml::Value;

/// Formats the entries of `resolved`, which are too many to build as values.
class Resolver {
public:
    Resolver(const World& world, const yaml::Emitter& emitter, Syntax syntax)
        : world_(world), emitter_(emitter), quote_(syntax == Syntax::json ? "\"" : ""), names_(world.groupings) {
        for (const Grouping& grouping : world.groupings) {
            catalogs_.emplace_back(world, grouping, grids_.emplace_back(world, grouping));
        }
    }

    /// Calls `take` with each set's entry, sorted by grouping, LOD, row, column and layer, until `take` returns false.
    template <class Take>
    void forEachEntry(const Region& region, Take&& take) const {
        std::map<std::pair<int, int>, std::vector<EndlessCell>> groups;
        for (const RegionCells& box : region.cells) {
            const int grouping = names_.find(box.grouping).value_or(0);
            const Grid& grid = grids_[grouping];
            const int span = catalogs_[grouping].span(box.lod);
            const CellBlock blocks = BlockGrid(grid, span).blocksOf(grid.resolve(box));
            std::vector<EndlessCell>& cells = groups[{grouping, box.lod}];
            if (!blocks.empty()) {
                blocks.forEachCell([&](const EndlessCell& block) { cells.push_back(firstCellOf(block, span)); });
            }
        }
        for (auto& [group, cells] : groups) {
            const auto [grouping, lod] = group;
            std::sort(cells.begin(), cells.end());
            cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
            const Grouping& definition = world_.groupings[grouping];
            const Result<ChunkNames> files =
                definition.source.kind == SourceKind::files ? ChunkNames::of(definition, lod) : Error{};
            const Grid& grid = grids_[grouping];
            const int span = catalogs_[grouping].span(lod);
            for (const EndlessCell& cell : cells) {
                const bool hasContent = span == 1 ? grid.hasContent(cell) : grid.hasContentIn(grid.blockAt(cell, span));
                if (hasContent && !take(entry(grouping, lod, cell, files))) {
                    return;
                }
            }
        }
    }

private:
    std::string entry(int grouping, int lod, const EndlessCell& cell, const Result<ChunkNames>& names) const {
        const Grouping& definition = world_.groupings[grouping];
        const GridCell gridCell = grids_[grouping].gridCell(cell);
        const int span = catalogs_[grouping].span(lod);
        const Bounds bounds = grids_[grouping].bounds(grids_[grouping].blockAt(cell, span));
        const SetSpec spec = catalogs_[grouping].spec(lod, gridCell);
        std::string files;
        for (int number = 1; names && number <= (names->tellsChunksApart() ? spec.chunks : 1); ++number) {
            const auto path = pathFromUtf8(definition.source.folder) / pathFromUtf8(names->nameOf({gridCell, number}));
            files += (files.empty() ? "" : ", ") + emitter_.text(toUtf8(path.lexically_normal()));
        }
        return text::join("{", key("grouping"), emitter_.text(definition.name), ", ", key("lod"), lod, ", ",
                          key("cell"), format(cell), ", ", key("grid_cell"), format(firstPlaceOf(gridCell)), ", ",
                          span > 1 ? text::join(key("span"), span, ", ") : "", key("bounds"), "{", key("min"),
                          format(bounds.min), ", ", key("max"), format(bounds.max), "}, ", key("bytes"), spec.bytes,
                          ", ", key("files"), "[", files, "]}");
    }

    std::string key(std::string_view name) const { return text::join(quote_, name, quote_, ": "); }
    std::string format(const EndlessCell& cell) const {
        return text::join("{", key("row"), cell.row, ", ", key("column"), cell.column, ", ", key("layer"), cell.layer,
                          "}");
    }
    static std::string format(const Vec3& point) {
        return text::join("[", formatNumber(point.x), ", ", formatNumber(point.y), ", ", formatNumber(point.z), "]");
    }

    const World& world_;
    const yaml::Emitter& emitter_;
    std::string_view quote_;
    NameIndex names_;
    std::vector<Grid> grids_;
    std::vector<SetCatalog> catalogs_;
};

/// A box or a resolved cell takes one line, so that exports compare well as text.
class Printer {
public:
    Printer(const Value& root, Syntax syntax, const World* resolving)
        : json_(syntax == Syntax::json), emitter_(json_), regions_(root.find("regions")->items), world_(resolving) {
        if (resolving != nullptr) {
            resolver_.emplace(*resolving, emitter_, syntax);
        }
        block(root, 0, true);
        out += '\n';
    }

    std::string out;

private:
    void print(const Value& value, std::size_t depth, bool inList) {
        const bool isBox = inList && value.find("rows") != nullptr;
        if (isBox || (regionOf(value) == nullptr && !emitter_.needsBlock(value, 0))) {
            out += (json_ ? "" : " ") + emitter_.flow(value);
        } else {
            block(value, depth, inList);
        }
    }

    void block(const Value& value, std::size_t depth, bool inList) {
        const bool isList = value.kind == Value::Kind::list;
        const Region* region = regionOf(value);
        out += !json_ ? "" : isList ? "[" : "{";
        for (const Value& item : value.items) {
            const bool first = &item == value.items.data();
            if (first && inList && !json_) {
                out += depth > 0 ? " " : "";
            } else {
                startLine(depth, first);
            }
            out += !isList ? emitter_.text(item.key) + (json_ ? ": " : ":") : json_ ? "" : "-";
            if (region != nullptr && item.key == "resolved") {
                resolved(*region, depth + 1);
            } else {
                print(item, depth + 1, isList);
            }
        }
        close(isList ? ']' : '}', depth);
    }

    void resolved(const Region& region, std::size_t depth) {
        bool first = true;
        if (resolver_) {
            resolver_->forEachEntry(region, [&](const std::string& entry) {
                out += first && json_ ? "[" : "";
                startLine(depth, std::exchange(first, false));
                out += (json_ ? "" : "- ") + entry;
                return out.size() <= largestExport;
            });
        }
        if (first) {
            out += json_ ? "[]" : " []";
        } else {
            close(']', depth);
        }
    }

    void startLine(std::size_t depth, bool first) {
        out += json_ && !first ? ",\n" : "\n";
        out.append(2 * (depth + (json_ ? 1 : 0)), ' ');
    }

    void close(char bracket, std::size_t depth) {
        if (json_) {
            out += '\n' + std::string(2 * depth, ' ') + bracket;
        }
    }

    const Region* regionOf(const Value& value) const {
        const bool isRegion = world_ != nullptr && !std::less()(&value, regions_.data()) &&
                              std::less()(&value, regions_.data() + regions_.size());
        return isRegion ? &world_->regions[&value - regions_.data()] : nullptr;
    }

    bool json_;
    yaml::Emitter emitter_;
    const std::vector<Value>& regions_;
    const World* world_;
    std::optional<Resolver> resolver_;
};

} // namespace

Result<std::string> printExport(const Value& root, Syntax syntax, const World* resolving) {
    std::string bytes = std::move(Printer(root, syntax, resolving).out);
    if (bytes.size() > largestExport) {
        return Error{"the export would be past the limit of " + text::bytes(largestExport) +
                     "; export fewer or smaller regions"};
    }
    return bytes;
}

} // namespace farfield
