#include "farfield/csv/column_reader.h"

#include "farfield/csv/figures.h"
#include "farfield/formats/encoding.h"
#include "farfield/world/text.h"

#include <fast_float/fast_float.h>
#include <utf8.h>

#include <limits>

namespace farfield {
namespace {

constexpr double blankNumber = std::numeric_limits<double>::quiet_NaN();
constexpr std::size_t mostColumns = 1000;
constexpr std::size_t longestTitle = 200;

/// Replaces the brackets and spaces that other keyboards and web pages leave in a header.
std::string withPlainMarks(std::string_view title) {
    std::string plain(title);
    for (const auto& [mark, replacement] :
         std::initializer_list<std::pair<std::string_view, std::string_view>>{{byteOrderMark, ""},
                                                                              {"\xC2\xA0", " "},
                                                                              {"\xE3\x80\x80", " "},
                                                                              {"\xEF\xBC\x88", "("},
                                                                              {"\xEF\xBC\x89", ")"},
                                                                              {"\xEF\xBC\xBB", "["},
                                                                              {"\xEF\xBC\xBD", "]"}}) {
        for (std::size_t at = plain.find(mark); at != std::string::npos; at = plain.find(mark, at)) {
            plain.replace(at, mark.size(), replacement);
        }
    }
    return plain;
}

/// "Min X (cm)", "min_x" and "minX" all give "minx".
std::string matchedName(std::string_view name) {
    std::string matched = plainName(withPlainMarks(name.substr(0, longestTitle)));
    std::erase_if(matched, [](char letter) { return letter == '_' || letter == '-' || letter == '\n'; });
    return matched;
}

/// The text between brackets, or all of it if it has none.
std::string_view inBrackets(std::string_view text) {
    const std::size_t open = text.find_first_of("([");
    text.remove_prefix(open == std::string_view::npos ? 0 : open + 1);
    return withoutPadding(text.substr(0, text.find_first_of(")]")));
}

bool isDashes(std::string_view cell) {
    return cell.find_first_not_of('-') == std::string_view::npos;
}

struct FigureAndUnit {
    std::string_view digits;
    std::string_view unit;
};

FigureAndUnit splitUnit(std::string_view cell) {
    const std::size_t end = cell.find_last_of("0123456789.") + 1;
    std::string_view unit = withoutPadding(cell.substr(end));
    for (const std::string_view space : {"\xC2\xA0", "\xE2\x80\xAF"}) {
        unit.remove_prefix(unit.starts_with(space) ? space.size() : 0);
    }
    return {withoutPadding(cell.substr(0, end)), unit};
}

/// The required columns that a row does not name.
std::vector<std::string_view> missingFrom(std::span<const std::string_view> row,
                                          std::span<const ColumnReader::Column> columns) {
    std::vector<std::string_view> missing;
    for (const ColumnReader::Column& column : columns) {
        if (column.required && std::ranges::find(row, matchedName(column.name), matchedName) == row.end()) {
            missing.push_back(column.name);
        }
    }
    return missing;
}

} // namespace

ColumnReader::ColumnReader(std::string_view text, std::span<const Column> columns, std::string_view lengthUnit)
    : rows_({}, ','), endsInRow_(!text.ends_with('\n')) {
    for (const Column& column : columns) {
        columns_.push_back({std::string(column.name), column.measure});
        setUnit(columns_.size() - 1, column.measure == Measure::length ? lengthUnit : "");
    }
    if (findHeader(text, columns)) {
        matchHeader(columns);
        takeUnitRow();
        findDecimalMark();
    }
}

void ColumnReader::fail(std::string_view cause) {
    if (!error_) {
        error_ = Error{text::join(line_, ": ", cause)};
    }
}

void ColumnReader::fail(std::size_t column, std::string_view cause) {
    fail(text::join("column ", text::quote(title(column)), ": ", cause));
}

bool ColumnReader::findHeader(std::string_view text, std::span<const Column> columns) {
    // Without a header, the row that comes nearest to being one is blamed.
    std::string cause = "the file is empty, where a table with a header is needed";
    std::pair<std::ptrdiff_t, std::size_t> bestFit{PTRDIFF_MIN, 0};
    // Spaces come last, since a title may name the columns in a sentence.
    for (const std::string_view tried : {separators.substr(0, separators.size() - 1), std::string_view(" ")}) {
        RowReader lines(text, ',');
        for (int line = 1; !lines.rest().empty() && line <= mostTitleRows; ++line, lines.skipLine()) {
            for (const char separator : tried) {
                RowReader row(lines.rest().substr(separator == ' ' && lines.rest().starts_with("# ") ? 2 : 0),
                              separator, line);
                if (!row.next() || row.cells().size() > mostColumns ||
                    std::ranges::all_of(row.cells(), &std::string_view::empty)) {
                    continue;
                }
                const std::vector<std::string_view> missing = missingFrom(row.cells(), columns);
                if (missing.empty()) {
                    header_.assign(row.cells().begin(), row.cells().end());
                    rows_ = std::move(row);
                    line_ = line;
                    return true;
                }
                if (const std::pair fit{-std::ssize(missing), separator == ' ' ? 0 : row.cells().size()};
                    fit > bestFit) {
                    bestFit = fit;
                    line_ = line;
                    cause = text::join("there is no column named ", text::quote(missing.front()),
                                       "; the nearest in this row is ",
                                       text::quote(text::nearest(missing.front(), row.cells())));
                }
            }
        }
    }
    fail(cause);
    return false;
}

void ColumnReader::matchHeader(std::span<const Column> columns) {
    for (std::size_t index = 0; index < header_.size(); ++index) {
        const std::string& title = header_[index];
        const auto column = static_cast<std::size_t>(
            std::ranges::find(columns, matchedName(title), [](const Column& each) { return matchedName(each.name); }) -
            columns.begin());
        if (column == columns.size()) {
            const bool named = !title.empty();
            columns_.push_back(
                {named ? utf8::replace_invalid(title) : text::join("column ", index + 1), Measure::text, index});
        } else if (has(column)) {
            fail(text::join("two columns are named ", text::quote(columns[column].name), "; rename one"));
        } else {
            columns_[column].title = title;
            columns_[column].cell = index;
            if (const std::string plain = withPlainMarks(title); plain.find_first_of("([") != std::string::npos) {
                setUnit(column, inBrackets(plain));
            }
        }
    }
}

void ColumnReader::setUnit(std::size_t column, std::string_view name) {
    FoundColumn& found = columns_[column];
    if (found.measure == Measure::text || name.empty()) {
        return;
    }
    if (const std::optional<UnitFactor> unit = findUnit(found.measure, name)) {
        found.unit = *unit;
    } else {
        fail(column, text::join(text::quote(name), " is not a unit for it; use ", unitExamples(found.measure)));
    }
}

/// A second row of the header may hold the units.
void ColumnReader::takeUnitRow() {
    ColumnReader ahead = *this;
    if (!ahead.nextFilledRow()) {
        return;
    }
    std::vector<std::size_t> withUnit;
    for (std::size_t column = 0; column < columns_.size(); ++column) {
        const std::string_view unit = inBrackets(ahead.cell(column));
        if (columns_[column].measure == Measure::text || isDashes(unit)) {
            continue;
        }
        if (!findUnit(columns_[column].measure, unit)) {
            return;
        }
        withUnit.push_back(column);
    }
    for (const std::size_t column : withUnit) {
        setUnit(column, inBrackets(ahead.cell(column)));
    }
    if (!withUnit.empty() || std::ranges::all_of(ahead.rows_.cells(), isDashes)) {
        rows_ = std::move(ahead.rows_);
    }
}

/// The first figure that shows its decimal mark decides, and `number` holds the others to it.
void ColumnReader::findDecimalMark() {
    if (std::ranges::all_of(columns_, [](const FoundColumn& each) { return each.measure == Measure::text; })) {
        return;
    }
    ColumnReader ahead = *this;
    std::optional<Error> doubt;
    char byWholeBytes = 0;
    while (ahead.nextFilledRow()) {
        for (std::size_t column = 0; column < columns_.size(); ++column) {
            const FoundColumn& found = columns_[column];
            const auto [digits, unit] = splitUnit(found.measure == Measure::text ? "" : ahead.cell(column));
            if (const char shown = markShownBy(digits); shown != 0 && parseFigure(std::string(digits), shown)) {
                mark_ = shown;
                return;
            }
            const std::size_t at = findDoubtfulMark(digits, rows_.separator());
            if (at == std::string_view::npos || !parseFigure(std::string(digits), digits[at])) {
                continue;
            }
            if (found.measure == Measure::bytes && unit.empty() && found.unit == UnitFactor{} &&
                !digits.ends_with("000")) {
                byWholeBytes = digits[at] == ',' ? '.' : ',';
            } else if (!doubt) {
                doubt = Error{text::join(ahead.line_, ": column ", text::quote(found.title), ": the ",
                                         digits[at] == ',' ? "comma" : "point", " in ", text::quote(digits),
                                         " may mark decimals or thousands; write it with four decimals, or as a whole "
                                         "number without a mark")};
            }
        }
    }
    if (byWholeBytes != 0) {
        mark_ = byWholeBytes;
    } else if (!error_) {
        error_ = doubt;
    }
}

bool ColumnReader::repeatsHeader() const {
    const std::span<const std::string_view> cells = rows_.cells();
    return cells.size() == header_.size() && cells.front().ends_with(header_.front()) &&
           std::equal(cells.begin() + 1, cells.end(), header_.begin() + 1);
}

bool ColumnReader::nextFilledRow() {
    while (!error_ && !rows_.rest().empty()) {
        const std::string_view rest = rows_.rest();
        // A name or an id may start with #, so without a space after it only a short line is a comment. So is the fence
        // around a table that was copied from a chat.
        if (rest.starts_with('#') || rest.starts_with("```")) {
            const std::string_view line = rest.substr(0, rest.find('\n'));
            if (line.starts_with("# ") || line.find(rows_.separator()) == std::string_view::npos) {
                rows_.skipLine();
                continue;
            }
        }
        const bool closed = rows_.next();
        line_ = rows_.line();
        if (!closed) {
            fail("a quote in this row is never closed");
        } else if (!std::ranges::all_of(rows_.cells(), &std::string_view::empty) && !repeatsHeader()) {
            return true;
        }
    }
    return false;
}

bool ColumnReader::next() {
    if (!nextFilledRow()) {
        return false;
    }
    const std::span<const std::string_view> cells = rows_.cells();
    if (cells.size() > header_.size() &&
        !std::ranges::all_of(cells.subspan(header_.size()), &std::string_view::empty)) {
        fail(text::join("this row has ", cells.size(), " values where the header has ", header_.size(),
                        rows_.separator() == ','
                            ? "; put quotes around a value that has a comma, or save the table with semicolons"
                            : "; put quotes around a value that holds the separator"));
    } else if (endsInRow_ && rows_.rest().empty() && cells.size() < header_.size() && shortestRow_ >= header_.size() &&
               shortestRow_ != SIZE_MAX) {
        fail("the file ends in the middle of this row; if nothing is missing, end the row with a line break");
    }
    shortestRow_ = std::min(shortestRow_, cells.size());
    return !error_;
}

std::string_view ColumnReader::text(std::size_t column) {
    const std::string_view value = cell(column);
    if (!utf8::is_valid(value.begin(), value.end()) || value.find('\0') != std::string_view::npos) {
        fail(column, "this is not UTF-8 text; save the table as UTF-8");
    }
    return value;
}

double ColumnReader::parseWithUnit(std::size_t column) {
    const FoundColumn& found = columns_[column];
    const std::string_view value = cell(column);
    const auto [digits, unitName] = splitUnit(value);
    const std::optional<UnitFactor> unit = unitName.empty() ? found.unit : findUnit(found.measure, unitName);
    const Result<double> figure = parseFigure(std::string(digits), mark_);
    if (figure && unit) {
        return unit->apply(*figure);
    }
    if (value.starts_with('#')) {
        fail(column, text::quote(value) + " is a spreadsheet's error, where a number is needed");
    } else if (figure) {
        fail(column, text::join("expected a number, not ", text::quote(value), "; its unit may be ",
                                unitExamples(found.measure)));
    } else if (parseFigure(std::string(digits), mark_ == '.' ? ',' : '.')) {
        fail(column, text::join(text::quote(value), " has a decimal ", mark_ == '.' ? "comma" : "point",
                                ", and the table's other figures do not; keep to one mark"));
    } else if (!withoutPadding(value).empty()) {
        fail(column, "expected a number, not " + text::quote(value));
    }
    return blankNumber;
}

double ColumnReader::number(std::size_t column, double min, double max) {
    const std::string_view digits = cell(column);
    if (digits.empty()) {
        return blankNumber;
    }
    double value = 0;
    const char* first = &digits.front();
    const char* last = first + digits.size();
    const auto [end, fault] = fast_float::from_chars_advanced(
        first, last, value, fast_float::parse_options(fast_float::chars_format::general, mark_));
    const bool plain = fault == std::errc{} && end == last && std::isfinite(value);
    value = plain ? columns_[column].unit.apply(value) : parseWithUnit(column);
    if (value < min || value > max) {
        fail(column, text::quote(digits) + (value < 0 && min == 0
                                                ? " must not be negative"
                                                : text::join(" is past the limit of ", value < min ? min : max)));
        return blankNumber;
    }
    if (columns_[column].measure == Measure::bytes && plain && columns_[column].unit == UnitFactor{} &&
        value != std::floor(value)) {
        fail(column, text::quote(digits) + " is not a whole number of bytes; give it a unit, such as MiB");
    }
    return value;
}

} // namespace farfield
