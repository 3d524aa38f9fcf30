#pragma once

#include "farfield/world/asset_catalog.h"
#include "farfield/world/placed_object.h"

namespace farfield {

/// One text for each row, in one buffer. Rows after the last text are empty, so an unused column costs nothing.
class TextColumn {
public:
    TextColumn() = default;
    explicit TextColumn(std::string name) : name_(std::move(name)) {}

    const std::string& name() const { return name_; }
    bool empty() const { return ends_.empty(); }
    /// Rows must be set in rising order.
    void set(std::size_t row, std::string_view text);
    std::string_view operator[](std::size_t row) const;

private:
    std::string name_;
    std::string letters_;
    std::vector<std::size_t> ends_;
};

/// The rows of an objects table, column by column. It knows no grid, and never changes once it is shared.
///
/// A column that may be empty either is empty or has a value for each row.
struct ObjectTable {
    /// In `positions`, `sizes` and `bounds`: the row leaves this value blank.
    static constexpr double blank = std::numeric_limits<double>::quiet_NaN();

    /// The file's name, for messages.
    std::string file;
    /// The distinct names in the asset column.
    std::vector<AssetTable::Name> assetNames;
    /// For x, y and z: the first line that lacks it, or 0 if none does.
    std::array<int, 3> firstLineWithout{};

    /// An index into `assetNames` for each row.
    std::vector<std::uint32_t> assets;
    std::vector<Vec3> positions;
    /// The line of each row. May be empty.
    std::vector<int> lines;
    /// In degrees. May be empty, and is ignored if there are `rotations`.
    std::vector<double> yaws;
    /// May be empty.
    std::vector<Rotation> rotations;
    /// May be empty.
    std::vector<Vec3> scales;
    /// May be empty.
    std::vector<double> sizes;
    /// May be empty. A row without bounds has a blank `min.x`.
    std::vector<Bounds> bounds;
    TextColumn ids{"id"};
    TextColumn tags{"tag"};
    /// The user's own columns.
    std::vector<TextColumn> columns;

    /// The table of a source's inline objects.
    static ObjectTable of(std::span<const InlineObject> objects);

    std::size_t size() const { return assets.size(); }
    bool hasBounds(std::size_t row) const { return !bounds.empty() && !std::isnan(bounds[row].min.x); }
    /// The point that decides a row's cell. A coordinate may be blank.
    Vec3 anchor(std::size_t row) const { return hasBounds(row) ? bounds[row].centre() : positions[row]; }
    /// A row's longest side in metres, given that of its asset.
    double sizeOf(std::size_t row, const std::optional<double>& assetSize) const;
    /// A whole row. `asset` is the index of its asset in the catalog.
    PlacedObject object(std::size_t row, int asset, const AssetCatalog& catalog) const;
    /// Changes with any of a row's values but its asset.
    std::uint64_t hash(std::size_t row) const;
};

} // namespace farfield
