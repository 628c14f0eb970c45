/// For each node, a name for the set of nodes that it can reach and be reached from: one of them.
///
/// `arcs(node)` lists a node's arcs, and `follow(arc)` gives an arc's head, if the arc counts.
pub(crate) fn strong_components<'a>(
    nodes: u32,
    arcs: impl Fn(u32) -> &'a [u32],
    follow: impl Fn(u32) -> Option<u32>,
) -> Vec<u32> {
    const UNSET: u32 = u32::MAX;
    let mut components = vec![UNSET; nodes as usize];
    // A node's place in `open`, from when it is met until its component is complete.
    let mut places = vec![UNSET; nodes as usize];
    let mut open = Vec::with_capacity(nodes as usize);
    // The path so far: each node, its arcs still to follow, and the least place that it leads to.
    let mut path = Vec::with_capacity(16);
    for root in 0..nodes {
        let mut next = Some(root).filter(|&root| places[root as usize] == UNSET);
        loop {
            if let Some(node) = next.take() {
                places[node as usize] = open.len() as u32;
                path.push((node, arcs(node).iter(), open.len() as u32));
                open.push(node);
            }
            let Some((node, rest, least)) = path.last_mut() else { break };
            for head in rest.filter_map(|&arc| follow(arc)) {
                if places[head as usize] == UNSET {
                    next = Some(head);
                    break;
                } else if components[head as usize] == UNSET {
                    *least = places[head as usize].min(*least);
                }
            }
            if next.is_none() {
                let (node, least) = (*node, *least);
                path.pop();
                match path.last_mut().filter(|_| least < places[node as usize]) {
                    Some((_, _, above)) => *above = least.min(*above),
                    None => open
                        .drain(least as usize..)
                        .for_each(|member| components[member as usize] = node),
                }
            }
        }
    }
    components
}
