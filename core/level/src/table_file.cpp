#include "table_file.h"

#include "farfield/csv/column_reader.h"
#include "farfield/formats/encoding.h"
#include "farfield/formats/files.h"
#include "farfield/world/limits.h"
#include "farfield/world/text.h"
#include "farfield/world/utf8_path.h"

#define ZLIB_CONST
#include <zlib.h>

namespace farfield {
namespace {

/// Room for the most objects, at 200 letters a row.
constexpr std::size_t largestTable = UINT32_MAX;
constexpr std::string_view gzipStart = "\x1F\x8B";

Error tooLargeTable() {
    return {"the table is past the limit of 4 GiB"};
}

/// The size that a gzip file's last four bytes claim, as far as it can be believed.
std::size_t claimedSize(std::string_view packed) {
    std::size_t size = 0;
    for (std::size_t index = 1; index <= std::min<std::size_t>(packed.size(), 4); ++index) {
        size = size << 8 | static_cast<unsigned char>(packed[packed.size() - index]);
    }
    return std::min(size, packed.size() * 32);
}

Result<std::string> gunzip(std::string_view packed) {
    z_stream stream{};
    if (inflateInit2(&stream, MAX_WBITS + 16) != Z_OK) {
        return Error{"there is not enough memory to unpack the file"};
    }
    const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    std::string text;
    text.reserve(claimedSize(packed));
    std::string block(std::size_t{1} << 18, '\0');
    while (text.size() <= largestTable) {
        stream.next_out = reinterpret_cast<Bytef*>(block.data());
        stream.avail_out = static_cast<uInt>(block.size());
        const int status = inflate(&stream, Z_NO_FLUSH);
        text.append(block, 0, block.size() - stream.avail_out);
        if (status == Z_STREAM_END) {
            // Joined gzip files are one file, and zeros may pad the last.
            if (packed.find_first_not_of('\0', packed.size() - stream.avail_in) == std::string_view::npos) {
                return text;
            }
            inflateReset(&stream);
        } else if (status != Z_OK) {
            return Error{status == Z_BUF_ERROR ? "the gzip file is cut short" : "the gzip file is damaged"};
        }
    }
    return tooLargeTable();
}

Result<std::string> decodeTable(std::string bytes) {
    if (bytes.size() > largestTable) {
        return tooLargeTable();
    }
    if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
        return Error{"this is a workbook or a zip file; save the table as CSV"};
    }
    Result<std::string> plain = bytes.starts_with(gzipStart) ? gunzip(bytes) : std::move(bytes);
    return plain ? decodeText(std::move(*plain)) : plain.error();
}

} // namespace

Result<std::string> readTableFile(const std::filesystem::path& folder, const std::string& file) {
    const std::filesystem::path path = folder / pathFromUtf8(file);
    std::string bytes;
    std::error_code fault;
    if (const std::uintmax_t size = std::filesystem::file_size(path, fault); !fault) {
        if (size > largestTable) {
            return Error{file + ": " + tooLargeTable().message};
        }
        bytes.reserve(size);
    }
    const Status read = readBlocks(path, [&bytes](std::string_view block) {
        bytes += block;
        return bytes.size() <= largestTable;
    });
    return read ? Result(std::move(bytes)) : Error{file + ": " + read.error().message};
}

Result<std::string> tableText(std::string bytes, const std::string& file) {
    Result<std::string> text = decodeTable(std::move(bytes));
    return text ? std::move(text) : Error{file + ": " + text.error().message};
}

void TotalCheck::add(ColumnReader& reader, std::string_view name, double figure) {
    if (sum_ != 0 && std::abs(figure - sum_) <= std::abs(sum_) * 1e-4) {
        if (const std::string word = text::lowerCase(name); word == "total" || word == "grand total" || word == "sum") {
            reader.fail("this row adds up the rows above it; delete it");
        }
    }
    sum_ += std::isnan(figure) ? 0 : figure;
}

std::uint32_t NameNumbers::add(ColumnReader& reader, std::size_t column) {
    const std::string_view name = reader.cell(column);
    // Rows of one asset often come together.
    if (!names_.empty() && names_[last_].text == name) {
        return last_;
    }
    if (const auto found = numbers_.find(name); found != numbers_.end()) {
        return last_ = found->second;
    }
    if (name.empty()) {
        reader.fail(column, "the name is blank");
    } else if (std::ssize(names_) == limits::assets) {
        reader.fail(text::join("the table names more assets than the limit of ", limits::assets));
    }
    last_ = static_cast<std::uint32_t>(names_.size());
    names_.push_back({std::string(reader.text(column)), reader.line()});
    numbers_.emplace(names_.back().text, last_);
    return last_;
}

std::vector<AssetTable::Name> NameNumbers::take() {
    return {std::make_move_iterator(names_.begin()), std::make_move_iterator(names_.end())};
}

} // namespace farfield
