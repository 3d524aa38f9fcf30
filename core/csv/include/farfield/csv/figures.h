#pragma once

#include "farfield/world/result.h"

#include <string_view>

// Numbers as spreadsheets write them, with a decimal point or comma, and marks between thousands.
namespace farfield {

/// The decimal mark that a number shows, or 0 if it leaves that open.
char markShownBy(std::string_view digits);
/// In a number that shows no decimal mark, the position of a mark that may be one, or npos.
std::size_t findDoubtfulMark(std::string_view digits, char separator);
/// Parses a number whose decimal mark is `mark`.
Result<double> parseFigure(std::string cell, char mark);

} // namespace farfield
