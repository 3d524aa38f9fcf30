#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace farfield {

/// The least ambiguous first: a comma can be a decimal mark, and a space padding.
inline constexpr std::string_view separators = "\t;|, ";
/// A header is looked for in this many lines.
inline constexpr int mostTitleRows = 100;

std::string_view withoutPadding(std::string_view cell);
/// "X Pos (m)" names the column x_pos.
std::string plainName(std::string_view name);

/// Splits a CSV text into rows and cells. It copies only rows that have quotes.
class RowReader {
public:
    /// `text` comes from `decodeText`, and must outlive the reader. `line` is the number of its first line.
    RowReader(std::string_view text, char separator, int line = 1)
        : rest_(text), separator_(separator), nextLine_(line) {}

    /// Takes the next row. A quoted cell may hold separators and line breaks. False if its quote never closes.
    bool next();
    /// Takes the next line, whatever it holds.
    void skipLine();

    /// The row's cells, without their quotes and the spaces around them. They are valid until the next call.
    std::span<const std::string_view> cells() const { return cells_; }
    /// The line on which the row starts.
    int line() const { return line_; }
    /// The text after the row.
    std::string_view rest() const { return rest_; }
    char separator() const { return separator_; }

private:
    bool splitQuoted();
    bool appendQuoted(std::size_t& at);
    void advance(std::size_t end, std::ptrdiff_t lines);

    std::string_view rest_;
    char separator_;
    int line_ = 0;
    int nextLine_;
    std::vector<std::string_view> cells_;
    std::string unquoted_;
    std::vector<std::size_t> ends_; // of each cell in unquoted_
};

} // namespace farfield
