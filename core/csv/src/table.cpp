#include "farfield/csv/table.h"

#include "farfield/csv/row_reader.h"
#include "farfield/formats/values.h"
#include "farfield/world/text.h"

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

namespace farfield {
namespace {

using Cells = std::vector<std::string>;

/// Takes one row off the text. Returns nullopt if a quote in it never closes.
std::optional<Cells> takeRow(std::string_view& text, char separator) {
    RowReader reader(text, separator);
    if (!reader.next()) {
        return std::nullopt;
    }
    text = reader.rest();
    Cells cells;
    for (const std::string_view cell : reader.cells()) {
        cells.emplace_back(withoutPadding(cell));
    }
    while (!cells.empty() && cells.back().empty()) {
        cells.pop_back();
    }
    return cells;
}

bool isNumeric(std::string_view cell) {
    return cell.find_first_of("0123456789") != std::string_view::npos &&
           cell.find_first_not_of("0123456789+-.,:/ eETZAPMapm") == std::string_view::npos;
}

/// A spreadsheet's #N/A or #DIV/0! starts no comment.
bool startsComment(std::string_view text, char separator) {
    const std::string_view start = text.substr(0, 9);
    const std::string_view cell = start.substr(0, start.find(separator));
    const bool isError =
        cell == "#N/A" || (cell.find(' ') == std::string_view::npos && (cell.ends_with('!') || cell.ends_with('?')));
    return text.starts_with('#') && !isError;
}

struct Layout {
    char separator = ',';
    std::vector<std::size_t> indices;
    /// The number of cells in the header, or else in the first row.
    std::size_t width = 0;
    bool hasHeader = false;
};

std::optional<std::size_t> numberedIndex(const std::string& column) {
    const Result<std::int64_t> number = parseInteger(column);
    return number && *number >= 1 ? std::optional<std::size_t>(*number - 1) : std::nullopt;
}

/// Finds the wanted columns in a row: by name in a header, or by number in the first row of data.
std::vector<std::size_t> indicesIn(const Cells& row, std::span<const std::string> columns, bool hasHeader) {
    std::vector<std::size_t> indices;
    for (const std::string& column : columns) {
        auto named = std::ranges::find(row, column);
        named = named != row.end() ? named : std::ranges::find(row, plainName(column), plainName);
        const std::size_t index = numberedIndex(column).value_or(named - row.begin());
        if (index < row.size() && (hasHeader || (isNumeric(row[index]) && !row[0].starts_with('#')))) {
            indices.push_back(index);
        }
    }
    return indices;
}

Error noSuchColumns(const Cells& likeliest, int line, std::span<const std::string> columns) {
    const std::vector<std::string_view> names(likeliest.begin(),
                                              likeliest.begin() + std::min<std::ptrdiff_t>(std::ssize(likeliest), 20));
    for (const std::string& column : columns) {
        if (!names.empty() && !numberedIndex(column) && indicesIn(likeliest, {&column, 1}, true).empty()) {
            return {text::join(line, ": there is no column named ", text::quote(column),
                               std::all_of(names.begin(), names.end(), isNumeric)
                                   ? "; in a file without a header, give the columns by number"
                                   : "; did you mean " + text::quote(text::nearest(column, names)) + "?")};
        }
    }
    return {text::join(line, ": no row has figures in all of these columns")};
}

std::optional<std::string> repeatedName(const Cells& header, std::span<const std::size_t> indices) {
    for (const std::size_t index : indices) {
        if (!header[index].empty() && std::ranges::count(header, header[index]) > 1) {
            return header[index];
        }
    }
    return std::nullopt;
}

/// Finds the separator and the columns, and advances `text` and `line` to the first row of data.
Result<Layout> findLayout(std::string_view& text, int& line, std::span<const std::string> columns) {
    const bool hasHeader = !std::all_of(columns.begin(), columns.end(), numberedIndex);
    Cells likeliest;
    std::pair<std::size_t, std::size_t> bestFit;
    int likeliestLine = 1;
    for (; !text.empty() && line <= mostTitleRows; ++line) {
        const std::string_view whole = text.substr(0, text.find('\n'));
        const std::string_view rest = text.substr(std::min(whole.size() + 1, text.size()));
        for (const char separator : separators) {
            std::string_view unread = whole.substr(separator == ' ' && whole.starts_with("# ") && hasHeader ? 2 : 0);
            const Cells row = takeRow(unread, separator).value_or(Cells());
            const Layout layout{separator, indicesIn(row, columns, hasHeader), row.size(), hasHeader};
            if (layout.indices.size() < columns.size() || (row.size() == 1 && separator != ' ')) {
                if (const std::pair fit{layout.indices.size(), separator == ' ' ? 0 : row.size()}; fit > bestFit) {
                    std::tie(bestFit, likeliest, likeliestLine) = std::tie(fit, row, line);
                }
                continue;
            }
            if (!hasHeader) {
                return layout;
            }
            if (const std::optional<std::string> name = repeatedName(row, layout.indices)) {
                return Error{text::join(line, ": two columns are named ", text::quote(*name),
                                        "; give the one that you mean by its number")};
            }
            text = rest;
            ++line;
            return layout;
        }
        text = rest;
    }
    return noSuchColumns(likeliest, likeliestLine, columns);
}

} // namespace

Result<Table> readTable(std::string_view text, std::span<const std::string> columns) {
    int line = 1;
    const Result<Layout> layout = findLayout(text, line, columns);
    if (!layout) {
        return layout.error();
    }
    Table table{layout->separator};
    while (!text.empty()) {
        const std::string_view before = text;
        const std::optional<Cells> taken =
            startsComment(text, table.separator) ? Cells() : takeRow(text, table.separator);
        if (!taken) {
            return Error{text::join(line, ": a quote in this row is never closed")};
        }
        const Cells& cells = *taken;
        text.remove_prefix(text.size() == before.size() ? std::min(text.find('\n'), text.size() - 1) + 1 : 0);
        const int first = std::exchange(
            line, line + static_cast<int>(std::count(before.begin(), before.end() - std::ssize(text), '\n')));
        if (cells.empty()) {
            continue;
        }
        const bool wrongWidth = layout->hasHeader ? cells.size() > layout->width : cells.size() != layout->width;
        if (wrongWidth && (table.separator == ',' || table.separator == ' ')) {
            return Error{text::join(first, ": this row has ", cells.size(), " values where the first has ",
                                    layout->width, "; if ", table.separator == ',' ? "commas" : "spaces",
                                    " are both its separator and a part of its figures, save it with semicolons")};
        }
        Table::Row row{first};
        for (const std::size_t index : layout->indices) {
            row.cells.push_back(index < cells.size() ? cells[index] : "");
        }
        const bool namesUnits =
            table.rows.empty() && first <= mostTitleRows && std::none_of(row.cells.begin(), row.cells.end(), isNumeric);
        if (!namesUnits) {
            table.rows.push_back(std::move(row));
        }
    }
    return table.rows.empty() ? Error{text::join(line - 1, ": there are no rows of figures below the header")}
                              : Result(std::move(table));
}

} // namespace farfield
