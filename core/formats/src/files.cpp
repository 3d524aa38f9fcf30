#include "farfield/formats/files.h"

#include "farfield/world/text.h"

#include <fstream>

namespace farfield {
namespace {

constexpr std::size_t fileBlockSize = 65'536;

} // namespace

bool looksLikeExport(std::string_view bytes) {
    std::string head = text::lowerCase(bytes.substr(0, fileBlockSize));
    std::erase_if(head, [](char letter) { return letter == '\0' || letter == '\\'; }); // UTF-16, and JSON's \/
    // The first `format` key, and not a comment that mentions one.
    for (std::size_t at = head.find("format"); at != std::string::npos; at = head.find("format", at + 1)) {
        const std::size_t value = head.find_first_not_of("\"': \t\r\n", at + 6);
        const std::size_t mark = head.find_last_of("#\r\n", at);
        if (value != std::string::npos && head.compare(value, 9, "farfield-") == 0 &&
            (mark == std::string::npos || head[mark] != '#')) {
            return head.compare(value, 16, "farfield-export/") == 0;
        }
    }
    return false;
}

Status readBlocks(const std::filesystem::path& path, const std::function<bool(std::string_view)>& take) {
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored)) {
        return Error{"this is a folder; name the file in it"};
    }
    std::ifstream file(path, std::ios::binary);
    if (!file) {
        return Error{"cannot read the file: " + std::generic_category().message(errno)};
    }
    std::string block(fileBlockSize, '\0');
    for (bool wanted = true; file && wanted;) {
        file.read(block.data(), std::ssize(block));
        if (file.bad()) {
            return Error{"cannot read the file: " + std::generic_category().message(errno)};
        }
        wanted = take({block.data(), static_cast<std::size_t>(file.gcount())});
    }
    return Done{};
}

Result<std::string> readFile(const std::filesystem::path& path) {
    std::string text;
    bool isExport = false;
    const Status read = readBlocks(path, [&](std::string_view block) {
        isExport = isExport || (text.empty() && looksLikeExport(block));
        text += block;
        return text.size() <= sizeLimit(isExport);
    });
    return read ? Result(std::move(text)) : read.error();
}

std::string readFileStart(const std::filesystem::path& path) {
    std::string start;
    std::ignore = readBlocks(path, [&start](std::string_view block) {
        start = block;
        return false;
    });
    return start;
}

} // namespace farfield
