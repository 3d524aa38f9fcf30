#pragma once

#include "farfield/world/definition.h"
#include "farfield/world/result.h"
#include <array>

// Parses and formats the values in Farfield's files, the same in every locale. An error says what was expected.
namespace farfield {

Result<double> parseNumber(std::string_view text);
Result<std::int64_t> parseInteger(std::string_view text);
/// A list index in a `FieldPath`: digits only.
std::optional<std::size_t> parseIndex(std::string_view text);
Result<bool> parseFlag(std::string_view text);
/// `4096`, `64 KiB`, `1.5 GB`.
Result<Bytes> parseSize(std::string_view text);
/// `100 MB/s`, as bytes a second.
Result<Bytes> parseThroughput(std::string_view text);
/// `2`, `250ms`, `1 min`.
Result<Time> parseTime(std::string_view text);
/// `7`, `-2..4`, `all`.
Result<IndexRange> parseRange(std::string_view text);

/// `1025x513`.
std::optional<std::array<int, 2>> parseColumnsAndRows(std::string_view text);
/// `-20..320.5`, where the first is the lower.
std::optional<std::array<double, 2>> parseInterval(std::string_view text);

// Each of these gives a text that parses back to exactly the same value.

/// In a form that JSON, YAML 1.1 and YAML 1.2 all read as a number.
std::string formatNumber(double value);
std::string formatSize(Bytes bytes);
std::string formatTime(Time time);
std::string formatRange(const IndexRange& range);

} // namespace farfield
