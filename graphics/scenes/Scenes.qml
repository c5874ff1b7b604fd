// Compiles each scene once.
pragma Singleton
import QtQuick

QtObject {
    readonly property var components: ({})

    function component(name: string): var {
        return components[name] ?? (components[name] = Qt.createComponent(name + ".qml"));
    }
}
