#include "farfield/loading/export_document.h"

#include "farfield/formats/files.h"
#include "farfield/formats/yaml_tree.h"
#include "farfield/world/input_file.h"
#include "farfield/world/text.h"
#include "farfield/world/utf8_path.h"

namespace farfield {
namespace {

class CustomKeyFinder {
public:
    /// `depth` is 0 for the root.
    void visit(const yaml::Node& node, int depth, bool custom) {
        using Kind = yaml::Node::Kind;
        if (custom && (node.kind == Kind::scalar || node.kind == Kind::null)) {
            bytes += path_.size() + node.text.size();
            keys.emplace(path_, node.kind == Kind::scalar ? node.text : "");
        }
        int number = 0;
        for (const auto& [key, value] : node.entries) {
            ++number;
            const bool isCustom = custom || (key != nullptr && key->text.starts_with("x-"));
            if (bytes > largestExport || (!isCustom && (value->entries.empty() || hasNamesAsKeys(key, depth)))) {
                continue;
            }
            const yaml::Node::Entry* name = key == nullptr && depth == 1 && !custom ? value->find("name") : nullptr;
            const std::size_t length = path_.size();
            path_ += depth > 0 ? "/" : "";
            path_ += key != nullptr ? key->text : name != nullptr ? name->value->text : std::to_string(number);
            visit(*value, depth + 1, isCustom);
            path_.resize(length);
        }
    }

    std::map<std::string, std::string> keys;
    /// A long path is repeated for each value under it, so this can be far more than the file has.
    std::size_t bytes = 0;

private:
    /// The keys under these are groupings and switches, whose names may start with `x-`.
    static bool hasNamesAsKeys(const yaml::Node* key, int depth) {
        return depth > 0 && key != nullptr && (key->text == "blueprints" || key->text == "when");
    }

    std::string path_;
};

Error faultIn(const std::filesystem::path& path, const std::string& cause) {
    return {text::join(toUtf8(path), ": error: ", cause)};
}

} // namespace

Result<Document> openDocument(const std::filesystem::path& path, const std::shared_ptr<FileReader>& reader) {
    if (reader == nullptr) {
        return Document::open(path);
    }
    InputFile file(reader, path);
    if (file.size() > largestExport) {
        return faultIn(path, "the file is past the limit of " + text::bytes(largestExport));
    }
    std::string bytes(file.size(), 0);
    if (const Status read = file.opened() ? file.read(0, bytes) : file.opened(); !read) {
        return faultIn(path, "cannot read the file: " + read.error().message);
    }
    return Document::parse(std::move(bytes), path);
}

Result<std::map<std::string, std::string>> customKeysOf(const Document& document) {
    CustomKeyFinder finder;
    finder.visit(*document.tree()->root(), 0, false);
    if (finder.bytes > largestExport) {
        return faultIn(document.path(),
                       "the 'x-' keys and their paths are past the limit of " + text::bytes(largestExport));
    }
    return std::move(finder.keys);
}

} // namespace farfield
