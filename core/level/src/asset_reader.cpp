#include "farfield/csv/column_reader.h"
#include "farfield/level/table_reader.h"
#include "farfield/world/limits.h"
#include "farfield/world/text.h"
#include "farfield/world/utf8_path.h"
#include "table_file.h"

namespace farfield {
namespace {

namespace asset_column {
enum Index : std::uint8_t { asset, bytes, diskBytes, size, model, simpler };
constexpr std::array<ColumnReader::Column, 6> all{{{"asset", Measure::text, true},
                                                   {"bytes", Measure::bytes, true},
                                                   {"disk_bytes", Measure::bytes},
                                                   {"size", Measure::length},
                                                   {"model"},
                                                   {"simpler"}}};
} // namespace asset_column

std::optional<Bytes> bytesIn(ColumnReader& reader, std::size_t column) {
    const double bytes = reader.number(column, 0, static_cast<double>(limits::bytesPerSet));
    return std::isnan(bytes) ? std::nullopt : std::optional(static_cast<Bytes>(std::llround(bytes)));
}

/// A path in a table is relative to the table, and may have been written on Windows.
std::string modelPath(std::string model, const std::filesystem::path& tableFolder) {
    std::replace(model.begin(), model.end(), '\\', '/');
    return model.empty() || tableFolder.empty() ? std::move(model) : toUtf8(tableFolder / pathFromUtf8(model));
}

/// Keeps the row's cells in the columns from `first` on, which are the user's own.
void keepOwnCells(ColumnReader& reader, std::size_t first, std::size_t row, std::vector<TextColumn>& columns) {
    for (std::size_t column = first; column < reader.columnCount(); ++column) {
        if (columns.size() == column - first) {
            columns.emplace_back(reader.title(column));
        }
        columns[column - first].set(row, reader.cell(column));
    }
}

} // namespace

Result<AssetTable> parseAssetTable(std::string bytes, const std::string& file, TableDetails* details) {
    const Result<std::string> csv = tableText(std::move(bytes), file);
    if (!csv) {
        return csv.error();
    }
    const std::filesystem::path folder = pathFromUtf8(file).parent_path();
    AssetTable table{.file = file};
    ColumnReader reader(*csv, asset_column::all, details != nullptr ? details->lengthUnit : "m");
    TotalCheck totals;
    while (reader.next()) {
        if (reader.cell(asset_column::asset).empty()) {
            reader.fail(asset_column::asset, "the name is blank");
        } else if (std::ssize(table.assets) == limits::assets) {
            reader.fail(text::join("there are more assets than the limit of ", limits::assets));
        }
        const std::optional<Bytes> inMemory = bytesIn(reader, asset_column::bytes);
        const double size = reader.number(asset_column::size, 0, limits::position);
        totals.add(reader, reader.cell(asset_column::asset), static_cast<double>(inMemory.value_or(0)));
        table.blankBytes += inMemory ? 0 : 1;
        if (details != nullptr) {
            details->blankBytes.push_back(!inMemory);
            keepOwnCells(reader, asset_column::all.size(), table.assets.size(), details->assetColumns);
        }
        table.lines.push_back(reader.line());
        table.assets.push_back({.name = std::string(reader.text(asset_column::asset)),
                                .bytes = inMemory.value_or(0),
                                .diskBytes = bytesIn(reader, asset_column::diskBytes),
                                .size = std::isnan(size) ? std::nullopt : std::optional(size),
                                .simpler = std::string(reader.text(asset_column::simpler))});
        if (const std::string_view model = reader.text(asset_column::model); !reader.error()) {
            table.assets.back().model = modelPath(std::string(model), folder);
        }
    }
    const std::optional<Error>& error = reader.error();
    return error ? Error{file + ":" + error->message} : Result(std::move(table));
}

Status parseNeedsTable(std::string bytes, const std::string& file, AssetTable& table, TableDetails* details) {
    const Result<std::string> csv = tableText(std::move(bytes), file);
    if (!csv) {
        return csv.error();
    }
    constexpr std::array<ColumnReader::Column, 2> columns{
        {{"asset", Measure::text, true}, {"needs", Measure::text, true}}};
    ColumnReader reader(*csv, columns);
    NameNumbers names;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> needs;
    while (reader.next()) {
        const std::uint32_t asset = names.add(reader, 0);
        if (std::ssize(needs) == limits::needs) {
            reader.fail(text::join("there are more pairs than the limit of ", limits::needs));
        } else if (!reader.cell(1).empty()) { // a blank says that it needs nothing
            if (details != nullptr) {
                keepOwnCells(reader, columns.size(), needs.size(), details->needsColumns);
            }
            needs.emplace_back(asset, names.add(reader, 1));
        }
    }
    if (const std::optional<Error>& error = reader.error()) {
        return Error{file + ":" + error->message};
    }
    table.needsFile = file;
    table.names = names.take();
    table.needs = std::move(needs);
    return Done{};
}

Result<AssetTable> readAssetTable(const std::filesystem::path& folder, const AssetTableFiles& files,
                                  TableDetails* details) {
    Result<std::string> bytes = readTableFile(folder, files.file);
    Result<AssetTable> table = bytes ? parseAssetTable(std::move(*bytes), files.file, details) : bytes.error();
    if (!table || files.needs.empty()) {
        return table;
    }
    bytes = readTableFile(folder, files.needs);
    const Status needs = bytes ? parseNeedsTable(std::move(*bytes), files.needs, *table, details) : bytes.error();
    return needs ? std::move(table) : needs.error();
}

} // namespace farfield
