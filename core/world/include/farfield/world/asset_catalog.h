#pragma once

#include "farfield/world/validation.h"

#include <span>
#include <unordered_map>

namespace farfield {

/// The rows of an assets table and of its needs table.
struct AssetTable {
    /// A name as a table has it, with the first line that does.
    struct Name {
        std::string text;
        int line = 0;
    };

    /// The files' names, for messages.
    std::string file;
    std::string needsFile;
    /// Their `needs` are empty, and each `model` is relative to the world's folder.
    std::vector<Asset> assets;
    /// The line of each asset. Empty if they are not from a text.
    std::vector<int> lines;
    /// The number of rows whose `bytes` is blank.
    std::int64_t blankBytes = 0;
    /// The distinct names in the needs table.
    std::vector<Name> names;
    /// An asset and one that it needs, as indices into `names`.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> needs;
};

/// All of a world's assets by index: first the table's, and then those of `World::assets`. It never changes.
class AssetCatalog {
public:
    /// `table` may be null. Names that refer to nothing are left out, and reported in `problems`.
    AssetCatalog(std::vector<Asset> listed, std::shared_ptr<const AssetTable> table);
    AssetCatalog(const AssetCatalog&) = delete;
    AssetCatalog& operator=(const AssetCatalog&) = delete;

    int size() const { return tableSize_ + static_cast<int>(listed_.size()); }
    /// Use `needs` and `simplified` for its references, which are complete only there.
    const Asset& operator[](int asset) const {
        return asset < tableSize_ ? table_->assets[asset] : listed_[asset - tableSize_];
    }
    Bytes bytes(int asset) const { return bytes_[asset]; }
    Bytes diskBytes(int asset) const { return (*this)[asset].diskBytes.value_or(bytes_[asset]); }
    std::optional<int> find(std::string_view name) const;
    /// "there is no asset named 'oka'; did you mean 'oak'?"
    std::string notFoundMessage(std::string_view name) const;

    /// The assets that this one needs directly.
    std::span<const int> needs(int asset) const {
        return std::span(needs_).subspan(firstNeed_[asset], firstNeed_[asset + 1] - firstNeed_[asset]);
    }
    /// Follows `simpler` for a number of steps, or to the end of the chain.
    int simplified(int asset, int steps) const;
    /// These assets and all that they reach through `needs`, once each. Each comes after what it needs, but for cycles.
    std::vector<int> withNeeds(std::span<const int> assets) const;

    const std::vector<Asset>& listed() const { return listed_; }
    const std::shared_ptr<const AssetTable>& table() const { return table_; }
    /// Duplicate names, unknown names and cycles in `simpler`.
    const std::vector<Problem>& problems() const { return problems_; }

private:
    void indexNames();
    void linkNeeds();
    void linkSimpler();
    void report(int asset, std::string_view key, const std::string& message);
    void report(FieldPath path, std::string message);

    std::vector<Asset> listed_;
    std::shared_ptr<const AssetTable> table_;
    int tableSize_ = 0;
    std::unordered_map<std::string_view, int> indices_;
    std::vector<Bytes> bytes_;
    std::vector<std::uint32_t> firstNeed_;
    std::vector<int> needs_;
    std::vector<int> simpler_; // an asset's own index where the chain ends
    std::vector<Problem> problems_;
};

/// The most problems of one kind that a table is reported to have. More would bury the first.
inline constexpr std::size_t maxTableProblems = 20;

} // namespace farfield
