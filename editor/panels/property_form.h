#pragma once

#include "farfield/editing/properties.h"

#include <QHash>
#include <QWidget>

class QFormLayout;
class QLabel;
class QTableWidget;

namespace farfield {

/// Fields for a list of properties. Each field's object name is its property's id.
class PropertyForm : public QWidget {
    Q_OBJECT

public:
    using Setter = std::function<Status(const Property& property, const std::string& text)>;

    explicit PropertyForm(QWidget* parent = nullptr);

    /// Keeps its fields, and what is being typed, if `subject` and the properties are the same but for their values.
    void present(const QString& subject, const std::vector<Property>& properties, Setter set);
    /// What a chosen path is made relative to.
    void setFolder(const QString& folder) { folder_ = folder; }

private:
    void addRows(const std::vector<Property>& properties);
    QWidget* makeField(const Property& property);
    QWidget* makeText(const Property& property);
    QWidget* makeTable(const Property& property);
    void showValues(const std::vector<Property>& properties);
    void fillTable(QTableWidget& table, const Property& property);
    void submit(const std::string& id, const QString& text);

    QString shape_;
    QString folder_;
    std::vector<Property> properties_;
    Setter set_;
    QWidget* body_ = nullptr;
    QFormLayout* rows_ = nullptr;
    QHash<QString, QWidget*> fields_;
    QLabel* refusal_;
    /// Values are being put into the fields, which is no input.
    bool filling_ = false;
};

} // namespace farfield
