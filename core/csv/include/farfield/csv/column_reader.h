#pragma once

#include "farfield/csv/row_reader.h"
#include "farfield/csv/units.h"
#include "farfield/world/result.h"

namespace farfield {

/// Reads a CSV text with a header, row by row, by the names of its columns. It finds the separator, the header, the
/// units and the decimal mark, and skips titles, comments and empty rows.
///
/// The first fault ends the reading, so a caller checks `error` once, after its loop.
class ColumnReader {
public:
    struct Column {
        /// In lower case. A header may differ from it in letter case, spaces, hyphens and underscores.
        std::string_view name;
        Measure measure = Measure::text;
        bool required = false;
    };

    /// `text` comes from `decodeText`, and must outlive the reader. Other calls take an index into `columns`.
    /// `lengthUnit` is that of a length for which the table names none.
    ColumnReader(std::string_view text, std::span<const Column> columns, std::string_view lengthUnit = "m");

    /// Whether the header has this column.
    bool has(std::size_t column) const { return columns_[column].cell != absent; }
    /// The number of columns: first those that were asked for, and then the header's others.
    std::size_t columnCount() const { return columns_.size(); }
    /// A column's name as the header has it. One without a name is called by its number, as in "column 7".
    const std::string& title(std::size_t column) const { return columns_[column].title; }

    /// Moves to the next row of data. False at the end, and after a fault.
    bool next();
    /// The line of the row, or before the first row that of the header.
    int line() const { return line_; }

    /// The cell as it is, which may not be UTF-8. Empty if the header or the row lacks it.
    std::string_view cell(std::size_t column) const {
        const std::size_t index = columns_[column].cell;
        return index < rows_.cells().size() ? rows_.cells()[index] : std::string_view();
    }
    /// The cell, which must be UTF-8.
    std::string_view text(std::size_t column);
    /// The cell in its measure's own unit. NaN if it is blank. It must lie from `min` to `max`.
    double number(std::size_t column, double min, double max);

    /// Ends the reading with a fault in the current row.
    void fail(std::string_view cause);
    void fail(std::size_t column, std::string_view cause);
    /// It reads `LINE: cause`.
    const std::optional<Error>& error() const { return error_; }

private:
    static constexpr std::size_t absent = SIZE_MAX;

    struct FoundColumn {
        std::string title;
        Measure measure = Measure::text;
        std::size_t cell = absent;
        UnitFactor unit{};
    };

    bool findHeader(std::string_view text, std::span<const Column> columns);
    void matchHeader(std::span<const Column> columns);
    void setUnit(std::size_t column, std::string_view name);
    void takeUnitRow();
    void findDecimalMark();
    bool nextFilledRow();
    bool repeatsHeader() const;
    double parseWithUnit(std::size_t column);

    RowReader rows_;
    std::vector<FoundColumn> columns_;
    std::vector<std::string> header_;
    int line_ = 1;
    char mark_ = '.';
    bool endsInRow_ = false;
    std::size_t shortestRow_ = SIZE_MAX;
    std::optional<Error> error_;
};

} // namespace farfield
