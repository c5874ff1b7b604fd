from graphlib import TopologicalSorter

import grimp


def test_no_module_imports_itself_by_any_route_even_for_type_checking():
    graph = grimp.build_graph("showctl", "consoles", "graphics", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "showctl.controller.orders" in imports["showctl.controller.controller"]
    # It raises an error that names the circle.
    TopologicalSorter(imports).prepare()
