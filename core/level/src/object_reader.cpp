#include "farfield/csv/column_reader.h"
#include "farfield/level/table_reader.h"
#include "farfield/world/limits.h"
#include "farfield/world/text.h"
#include "table_file.h"

namespace farfield {
namespace {

namespace object_column {
/// The first of each run of columns in `all`.
enum Index : std::uint8_t { asset, x, yaw = 4, qx, scale = 9, sx, size = 13, minX, tag = 20, id };
constexpr std::array<ColumnReader::Column, 22> all{{
    {"asset", Measure::text, true},
    {"x", Measure::length, true},
    {"y", Measure::length},
    {"z", Measure::length},
    {"yaw", Measure::angle},
    {"qx", Measure::ratio},
    {"qy", Measure::ratio},
    {"qz", Measure::ratio},
    {"qw", Measure::ratio},
    {"scale", Measure::ratio},
    {"sx", Measure::ratio},
    {"sy", Measure::ratio},
    {"sz", Measure::ratio},
    {"size", Measure::length},
    {"min_x", Measure::length},
    {"min_y", Measure::length},
    {"min_z", Measure::length},
    {"max_x", Measure::length},
    {"max_y", Measure::length},
    {"max_z", Measure::length},
    {"tag"},
    {"id"},
}};
} // namespace object_column

/// The limit of a yaw and of a scale, as for an inline object.
constexpr double largestFactor = 1e6;

class ObjectReader {
public:
    ObjectReader(std::string_view csv, std::string_view lengthUnit)
        : reader_(csv, object_column::all, lengthUnit),
          hasRotations_(hasAll(object_column::qx, 4)),
          hasBounds_(hasAll(object_column::minX, 6)),
          hasScales_(countOf(object_column::scale, 4) > 0) {
        for (std::size_t column = object_column::all.size(); column < reader_.columnCount(); ++column) {
            table_.columns.emplace_back(reader_.title(column));
        }
        // A guess from the first rows saves most of the copying as the columns grow.
        const std::string_view start = csv.substr(0, std::size_t{1} << 20);
        const std::size_t rows = std::min<std::size_t>(
            std::ranges::count(start, '\n') * (csv.size() / (start.size() + 1) + 1) * 5 / 4, limits::objects);
        table_.assets.reserve(rows);
        table_.positions.reserve(rows);
        table_.lines.reserve(rows);
    }

    Result<ObjectTable> read(const std::string& file) {
        while (reader_.next()) {
            addRow();
        }
        if (const std::optional<Error>& error = reader_.error()) {
            return Error{file + ":" + error->message};
        }
        table_.file = file;
        table_.assetNames = names_.take();
        // A separator at the end of each line makes a column with no name and no values.
        std::erase_if(table_.columns,
                      [](const TextColumn& column) { return column.empty() && column.name().starts_with("column "); });
        return std::move(table_);
    }

private:
    std::size_t countOf(std::size_t first, std::size_t count) const {
        std::size_t found = 0;
        for (std::size_t column = first; column < first + count; ++column) {
            found += reader_.has(column) ? 1 : 0;
        }
        return found;
    }

    /// For columns that mean nothing without each other.
    bool hasAll(std::size_t first, std::size_t count) {
        const std::size_t found = countOf(first, count);
        for (std::size_t column = first; found > 0 && column < first + count; ++column) {
            if (!reader_.has(column)) {
                reader_.fail(text::join("there is no column named ", text::quote(reader_.title(column)), "; ",
                                        runName(first, count), " go together"));
            }
        }
        return found == count;
    }

    static std::string runName(std::size_t first, std::size_t count) {
        return text::join(text::quote(object_column::all[first].name), " to ",
                          text::quote(object_column::all[first + count - 1].name));
    }

    /// Values that a row gives all of or none of.
    template <std::size_t Count>
    std::optional<std::array<double, Count>> together(std::size_t first, double limit) {
        std::array<double, Count> values{};
        for (std::size_t index = 0; index < Count; ++index) {
            values[index] = reader_.number(first + index, -limit, limit);
        }
        const auto isBlank = [](double value) { return std::isnan(value); };
        const auto blank = std::ranges::find_if(values, isBlank);
        if (blank != values.end() && !std::ranges::all_of(values, isBlank)) {
            reader_.fail(first + (blank - values.begin()),
                         "it is blank, but " + runName(first, Count) + " go together");
        }
        return blank == values.end() ? std::optional(values) : std::nullopt;
    }

    void addRow() {
        const std::size_t row = table_.size();
        if (row == limits::objects) {
            reader_.fail(text::join("there are more objects than the limit of ", limits::objects));
        }
        table_.assets.push_back(names_.add(reader_, object_column::asset));
        table_.lines.push_back(reader_.line());
        table_.positions.push_back(position());
        totals_.add(reader_, reader_.cell(object_column::asset), table_.positions.back().x);
        if (hasRotations_) {
            table_.rotations.push_back(rotation());
        } else if (reader_.has(object_column::yaw)) {
            table_.yaws.push_back(yaw());
        }
        if (hasScales_) {
            table_.scales.push_back(scale());
        }
        if (reader_.has(object_column::size)) {
            table_.sizes.push_back(reader_.number(object_column::size, 0, limits::position));
        }
        if (hasBounds_) {
            table_.bounds.push_back(bounds());
        }
        addText(table_.tags, row, object_column::tag);
        addText(table_.ids, row, object_column::id);
        for (std::size_t index = 0; index < table_.columns.size(); ++index) {
            addText(table_.columns[index], row, object_column::all.size() + index);
        }
    }

    void addText(TextColumn& texts, std::size_t row, std::size_t column) {
        if (!reader_.cell(column).empty()) {
            texts.set(row, reader_.text(column));
        }
    }

    Vec3 position() {
        Vec3 result;
        for (int axis = 0; axis < 3; ++axis) {
            result[axis] = reader_.number(object_column::x + axis, -limits::position, limits::position);
            if (std::isnan(result[axis]) && table_.firstLineWithout[axis] == 0) {
                table_.firstLineWithout[axis] = reader_.line();
            }
        }
        return result;
    }

    double yaw() {
        const double degrees = reader_.number(object_column::yaw, -largestFactor, largestFactor);
        return std::isnan(degrees) ? 0 : degrees;
    }

    Rotation rotation() {
        const double degrees = yaw();
        const std::optional<std::array<double, 4>> parts = together<4>(object_column::qx, largestFactor);
        if (!parts) {
            return Rotation::fromYaw(degrees);
        }
        const auto [x, y, z, w] = *parts;
        const double length = std::sqrt(x * x + y * y + z * z + w * w);
        if (length < 1e-6) {
            reader_.fail("'qx' to 'qw' are all 0, which is no rotation; for none, 'qw' is 1");
            return {};
        }
        // One that is a unit already stays exactly as it was written.
        const double divisor = std::abs(length - 1) < 1e-12 ? 1 : length;
        return {x / divisor, y / divisor, z / divisor, w / divisor};
    }

    Vec3 scale() {
        const double even = reader_.number(object_column::scale, -largestFactor, largestFactor);
        Vec3 result;
        for (int axis = 0; axis < 3; ++axis) {
            const double own = reader_.number(object_column::sx + axis, -largestFactor, largestFactor);
            if (!std::isnan(own) && !std::isnan(even) && own != even && even != 1) {
                reader_.fail(object_column::sx + axis, "it differs from 'scale'; leave one of the two blank");
            }
            result[axis] = !std::isnan(own) ? own : !std::isnan(even) ? even : 1;
        }
        return result;
    }

    Bounds bounds() {
        const std::optional<std::array<double, 6>> ends = together<6>(object_column::minX, limits::position);
        if (!ends) {
            return {{ObjectTable::blank, 0, 0}, {}};
        }
        Bounds result;
        for (int axis = 0; axis < 3; ++axis) {
            result.min[axis] = (*ends)[axis];
            result.max[axis] = (*ends)[axis + 3];
            if (result.min[axis] > result.max[axis]) {
                reader_.fail(object_column::minX + axis,
                             "it is more than " + text::quote(reader_.title(object_column::minX + axis + 3)));
            }
        }
        return result;
    }

    ColumnReader reader_;
    bool hasRotations_;
    bool hasBounds_;
    bool hasScales_;
    NameNumbers names_;
    TotalCheck totals_;
    ObjectTable table_;
};

} // namespace

Result<ObjectTable> parseObjectTable(std::string bytes, const std::string& file, TableDetails* details) {
    const Result<std::string> csv = tableText(std::move(bytes), file);
    return csv ? ObjectReader(*csv, details != nullptr ? details->lengthUnit : "m").read(file) : csv.error();
}

Result<ObjectTable> readObjectTable(const std::filesystem::path& folder, const std::string& file,
                                    TableDetails* details) {
    Result<std::string> bytes = readTableFile(folder, file);
    return bytes ? parseObjectTable(std::move(*bytes), file, details) : bytes.error();
}

} // namespace farfield
