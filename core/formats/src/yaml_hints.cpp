#include "yaml_hints.h"

#include <yaml-cpp/exceptions.h>

#include <map>

namespace farfield::yaml {

bool quoteIsUnclosed(std::string_view text) {
    while (text.starts_with('&') || text.starts_with('!')) {
        text.remove_prefix(std::min(text.find_first_not_of(" \n", text.find_first_of(" \n")), text.size()));
    }
    if (!text.starts_with('"') && !text.starts_with('\'')) {
        return false;
    }
    const char quote = text[0];
    for (std::size_t at = 1; at < text.size(); ++at) {
        if (quote == '"' ? text[at] == '\\' : text.substr(at).starts_with("''")) {
            ++at;
        } else if (text[at] == quote) {
            return false;
        }
    }
    return true;
}

std::optional<Diagnostic> findCommonMistake(std::string_view text, bool parseFailed) {
    std::ptrdiff_t openBrackets = 0;
    for (int number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        const std::size_t content = line.find_first_not_of(" \t");
        if (line.starts_with("<<<<<<<") || line.starts_with(">>>>>>>")) {
            return Diagnostic{Severity::error, {}, number, 1, "a merge conflict is marked here; resolve it first"};
        }
        if (line.find('\0') != std::string_view::npos) {
            return Diagnostic{Severity::error, {}, number, 1, "this is binary data, not YAML text"};
        }
        // yaml-cpp reads a whole bracketed value into tokens before it reports any of it, at hundreds of bytes each.
        // This count knows nothing of quotes, hence its wide margin.
        for (const char letter : line) {
            openBrackets += letter == '[' || letter == '{'                         ? 1
                            : (letter == ']' || letter == '}') && openBrackets > 0 ? -1
                                                                                   : 0;
            if (openBrackets > 50'000) {
                return Diagnostic{Severity::error, {}, number, 1, tooDeep};
            }
        }
        if (const std::size_t at = line.find(":\xC2\xA0"); parseFailed && at != std::string_view::npos) {
            return Diagnostic{Severity::error,
                              {},
                              number,
                              static_cast<int>(at) + 2,
                              "a no-break space follows this ':'; type an ordinary one"};
        }
        if (line.starts_with("```")) {
            return Diagnostic{Severity::error, {}, number, 1, "this is a Markdown fence, not YAML; remove the line"};
        }
        if (const std::size_t at = line.find("//");
            parseFailed && at < line.find('#') && (at == content || line.substr(0, at).ends_with(", "))) {
            return Diagnostic{
                Severity::error, {}, number, static_cast<int>(at) + 1, "a comment starts with '#', not with '//'"};
        }
        if (parseFailed && content != std::string_view::npos && line[content] != '#' && line.find('\t') < content) {
            return Diagnostic{Severity::error,
                              {},
                              number,
                              static_cast<int>(line.find('\t')) + 1,
                              "this line is indented with a tab; YAML needs spaces"};
        }
    }
    return std::nullopt;
}

std::string explainParseError(const std::string& message) {
    namespace says = YAML::ErrorMsg;
    const std::map<std::string_view, std::string_view> meanings{
        {says::END_OF_SEQ_FLOW, "a list that starts with '[' lacks its ']' or a comma, here or above"},
        {says::END_OF_MAP_FLOW, "a mapping that starts with '{' lacks its '}' or a comma, here or above"},
        {says::FLOW_END, "this bracket does not match the one that is open"},
        {says::END_OF_MAP, "this line is not indented like the keys around it"},
        {says::END_OF_SEQ, "this line is not indented like the list items around it"},
        {says::MAP_VALUE, "a ':' cannot stand here; check the indentation, or put the text in quotes"},
        {says::UNKNOWN_ANCHOR, "this alias names no anchor; define it above with '&name'"},
        {says::EOF_IN_SCALAR, "a quote is never closed, here or above"}};
    const auto meaning = meanings.find(message);
    return meaning == meanings.end() ? message : std::string(meaning->second);
}

std::optional<int> lineOverNodeLimit(std::string_view text, std::size_t most) {
    std::size_t nodes = 0;
    std::string brackets;
    int line = 1;
    for (std::size_t at = 0; at + 1 < text.size() && nodes <= most; ++at) {
        const char letter = text[at];
        const bool startsWord = at == 0 || std::string_view(" \n[{,").find(text[at - 1]) != std::string_view::npos;
        const bool endsWord = text[at + 1] == ' ' || text[at + 1] == '\n';
        if (startsWord && (letter == '#' || letter == '"' || letter == '\'')) {
            const std::array ends{letter == '#' ? '\n' : letter, '\n'};
            at = std::min(text.find_first_of(ends.data(), at + 1, ends.size()), text.size() - 1);
        } else if (letter == '[' || letter == '{') {
            brackets += letter;
        } else if ((letter == ']' || letter == '}') && !brackets.empty()) {
            brackets.pop_back();
        }
        line += text[at] == '\n' ? 1 : 0;
        nodes += letter == ':' && endsWord                                                                 ? 2
                 : (letter == '-' && startsWord && endsWord) || (letter == ',' && brackets.ends_with('[')) ? 1
                                                                                                           : 0;
    }
    return nodes > most ? std::optional(line) : std::nullopt;
}

} // namespace farfield::yaml
