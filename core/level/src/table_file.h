#pragma once

#include "farfield/world/asset_catalog.h"
#include "farfield/world/result.h"

#include <deque>
#include <filesystem>

namespace farfield {

class ColumnReader;

/// The bytes of `folder / file`. An error starts with `file`.
Result<std::string> readTableFile(const std::filesystem::path& folder, const std::string& file);
/// A table's bytes, which may be gzipped, as text for a ColumnReader. An error starts with `file`.
Result<std::string> tableText(std::string bytes, const std::string& file);

/// Refuses a spreadsheet's row of totals, which would pass for an asset or an object.
class TotalCheck {
public:
    /// Takes each row's name and one of its figures.
    void add(ColumnReader& reader, std::string_view name, double figure);

private:
    double sum_ = 0;
};

/// Numbers the distinct asset names of a table, in the order in which they come.
class NameNumbers {
public:
    /// The number of the name in a column of the reader's row. A blank name is a fault.
    std::uint32_t add(ColumnReader& reader, std::size_t column);
    /// Ends its use.
    std::vector<AssetTable::Name> take();

private:
    std::deque<AssetTable::Name> names_; // which never moves the texts that the map points to
    std::unordered_map<std::string_view, std::uint32_t> numbers_;
    std::uint32_t last_ = 0;
};

} // namespace farfield
