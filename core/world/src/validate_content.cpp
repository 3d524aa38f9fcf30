// The checks on assets and objects that involve more than one key.
#include "farfield/world/problem_list.h"
#include "farfield/world/tables.h"

namespace farfield {
namespace {

class ContentCheck {
public:
    explicit ContentCheck(const World& world)
        : world_(world),
          catalog_(assetsOf(world)),
          knowsAllAssets_(!world.assetTable || catalog_->table() != nullptr) {}

    std::vector<Problem> run() {
        problems_.forEach("groupings", world_.groupings, [this](const Grouping& grouping) {
            checkSource(grouping);
            problems_.forEach("lods", grouping.lods, [&](const LodGroup& lod) { checkLod(lod, grouping.source); });
        });
        std::vector<Problem> problems = problems_.take();
        if (knowsAllAssets_) {
            problems.insert(problems.begin(), catalog_->problems().begin(), catalog_->problems().end());
        }
        return problems;
    }

private:
    /// `prefix` says where a table has the name.
    void checkName(std::string_view key, std::string_view name, const std::string& prefix = {}) {
        if (isUnknown(name)) {
            ++unknownNames_;
            problems_.error(key, prefix, catalog_->notFoundMessage(name));
        }
    }

    bool isUnknown(std::string_view name) const {
        return knowsAllAssets_ && unknownNames_ < maxTableProblems && !catalog_->find(name);
    }

    void checkLod(const LodGroup& lod, const Source& source) {
        const auto checkListed = [this](const std::string& name) { checkName("", name); };
        problems_.forEach("assets", lod.assets, checkListed);
        problems_.forEach("overrides", lod.overrides, [&](const Override& box) {
            if (box.assets) {
                problems_.forEach("assets", *box.assets, checkListed);
            }
        });
        const LodGroup usual;
        const std::string_view key = lod.minSize != usual.minSize           ? "min_size"
                                     : lod.simplify != usual.simplify       ? "simplify"
                                     : lod.objectBytes != usual.objectBytes ? "object_bytes"
                                     : lod.objectTime != usual.objectTime   ? "object_time"
                                                                            : "";
        if (!key.empty() && source.kind != SourceKind::objects) {
            problems_.warning(key, text::quote(key), " does nothing unless the source has 'kind: objects'");
        }
    }

    void checkSource(const Grouping& grouping) {
        const auto scope = problems_.enter("source");
        const Source& source = grouping.source;
        if (source.kind != SourceKind::objects) {
            if (!source.file.empty() || !source.objects.empty()) {
                const std::string_view key = source.file.empty() ? "objects" : "file";
                problems_.warning(key, text::quote(key), " does nothing without 'kind: objects'");
            }
            return;
        }
        if (source.maxSize && *source.maxSize <= source.minSize) {
            problems_.error("max_size", "'max_size' must be more than 'min_size', or the grouping takes no object");
        }
        problems_.forEach("objects", source.objects,
                          [this](const InlineObject& each) { checkName("asset", each.asset); });
        if (const Tables* tables = world_.tables.get()) {
            if (const auto table = tables->objects.find(source.file); table != tables->objects.end()) {
                checkTable(*table->second, grouping.grid.axes);
            }
        }
    }

    void checkTable(const ObjectTable& table, Axes axes) {
        const std::array used{true, axes != Axes::xz, axes != Axes::xy};
        for (std::size_t axis = 0; axis < used.size(); ++axis) {
            if (used[axis] && table.firstLineWithout[axis] != 0) {
                problems_.error("file", table.file, ":", table.firstLineWithout[axis], ": the object has no '",
                                std::string_view("xyz").substr(axis, 1), "', which this grouping's grid needs");
            }
        }
        // Several groupings often share a table, whose names are checked with the first.
        if (std::find(checked_.begin(), checked_.end(), &table) != checked_.end()) {
            return;
        }
        checked_.push_back(&table);
        for (const AssetTable::Name& name : table.assetNames) {
            if (isUnknown(name.text)) {
                checkName("file", name.text, text::join(table.file, ":", name.line, ": "));
            }
        }
    }

    const World& world_;
    std::shared_ptr<const AssetCatalog> catalog_;
    /// False until the assets table has been read.
    bool knowsAllAssets_;
    std::size_t unknownNames_ = 0;
    std::vector<const ObjectTable*> checked_;
    ProblemList problems_;
};

} // namespace

std::vector<Problem> validateContent(const World& world) {
    return ContentCheck(world).run();
}

} // namespace farfield
