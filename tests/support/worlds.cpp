#include "support/worlds.h"

#include "farfield/formats/documents.h"
#include "farfield/scenario/scenario_file.h"

#include <stdexcept>

namespace farfield::testing {
namespace {

template <class Definition>
Definition orThrow(const Document& document, std::optional<Definition> definition) {
    if (!definition || !document.valid()) {
        std::string messages;
        for (const Diagnostic& diagnostic : document.diagnostics()) {
            messages += diagnostic.text() + '\n';
        }
        throw std::invalid_argument(messages);
    }
    return *definition;
}

} // namespace

World worldFrom(const std::string& yaml) {
    Document document = Document::parse("format: farfield-world/1\n" + yaml, "world.yaml");
    return orThrow(document, document.readWorld());
}

Scenario scenarioFrom(const std::string& yaml) {
    Document document = Document::parse("format: farfield-scenario/1\n" + yaml, "scenario.yaml");
    return orThrow(document, readScenario(document, nullptr));
}

World landWith(const std::string& lods, const std::string& rest) {
    return worldFrom("groupings:\n"
                     "  - name: land\n"
                     "    grid: {rows: {count: 200, size: 100}, columns: {count: 200, size: 100}}\n"
                     "    lods: " +
                     lods + "\n" + rest);
}

} // namespace farfield::testing
