#include "farfield/editing/name_list.h"

namespace farfield {
namespace {

std::string_view withoutEdgeSpaces(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

/// Reads a name in quotes, in which two quotes stand for one, off the front of `rest`.
Result<std::string> takeQuotedName(std::string_view& rest) {
    std::string name;
    do {
        const std::size_t end = rest.find('"', 1);
        if (end == std::string_view::npos) {
            return Error{"a closing quote is missing"};
        }
        name += rest.substr(1, end);
        rest.remove_prefix(end + 1);
    } while (rest.starts_with('"'));
    name.pop_back();
    return name;
}

} // namespace

std::string formatNames(const std::vector<std::string>& names) {
    std::string result;
    for (const std::string& name : names) {
        result += &name == names.data() ? "" : ", ";
        if (name.find_first_of(",\"") == std::string::npos && withoutEdgeSpaces(name) == name && name != "[]") {
            result += name;
            continue;
        }
        result += '"';
        for (const char letter : name) {
            result.append(letter == '"' ? 2 : 1, letter);
        }
        result += '"';
    }
    return result;
}

Result<std::vector<std::string>> parseNames(std::string_view typed) {
    std::vector<std::string> names;
    std::string_view rest = withoutEdgeSpaces(typed) == "[]" ? "" : withoutEdgeSpaces(typed);
    while (!rest.empty()) {
        const bool quoted = rest.starts_with('"');
        const Result<std::string> name =
            quoted ? takeQuotedName(rest) : Result(std::string(withoutEdgeSpaces(rest.substr(0, rest.find(',')))));
        if (!name) {
            return name.error();
        }
        const std::size_t comma = std::min(rest.find(','), rest.size());
        if (quoted && !withoutEdgeSpaces(rest.substr(0, comma)).empty()) {
            return Error{"a comma is missing after a closing quote"};
        }
        if (!name->empty()) {
            names.push_back(*name);
        }
        rest = withoutEdgeSpaces(rest.substr(std::min(comma + 1, rest.size())));
    }
    return names;
}

} // namespace farfield
