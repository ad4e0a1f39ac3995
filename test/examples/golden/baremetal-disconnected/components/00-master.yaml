apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  annotations:
    machineconfiguration.openshift.io/generated-by-controller-version: afed09939d80d86cafd38e9f733cc49ed16af092
    mco-render/fidelity: preview
    mco-render/redacted: "true"
  labels:
    machineconfiguration.openshift.io/role: master
  name: 00-master
spec:
  config:
    ignition:
      version: 3.5.0
    storage:
      files:
      - contents:
          compression: ""
          source: data:,%23%20Where%20CRI-O%20and%20podman%20keep%20images%20and%20containers.%20See%20containers-storage.conf(5).%0A%5Bstorage%5D%0Adriver%20%3D%20%22overlay%22%0Agraphroot%20%3D%20%22%2Fvar%2Flib%2Fcontainers%2Fstorage%22%0Arunroot%20%3D%20%22%2Frun%2Fcontainers%2Fstorage%22%0A%0A%5Bstorage.options%5D%0Aadditionalimagestores%20%3D%20%5B%5D%0A%0A%5Bstorage.options.pull_options%5D%0Aenable_partial_images%20%3D%20%22false%22%0Aostree_repos%20%3D%20%22%22%0Ause_hard_links%20%3D%20%22false%22%0A%0A%5Bstorage.options.overlay%5D%0Asize%20%3D%20%22%22%0Askip_mount_home%20%3D%20%22true%22%0A
        mode: 420
        overwrite: true
        path: /etc/containers/storage.conf
      - contents:
          compression: ""
          source: data:,KUBERNETES_SERVICE_HOST%3D'api-int.metal.example.com'%0AKUBERNETES_SERVICE_PORT%3D'6443'%0A
        mode: 420
        overwrite: true
        path: /etc/kubernetes/apiserver-url.env
      - contents:
          compression: ""
          source: data:,%23%20The%20cluster's%20proxy%2C%20for%20the%20services%20that%20reach%20outside%20it.%20Empty%20if%20there%20is%20none.%0A
        mode: 420
        overwrite: true
        path: /etc/mco/proxy.env
      - contents:
          compression: ""
          source: data:,NODE_SIZING_ENABLED%3Dfalse%0ASYSTEM_RESERVED_MEMORY%3D1Gi%0ASYSTEM_RESERVED_CPU%3D500m%0ASYSTEM_RESERVED_ES%3D1Gi%0A
        mode: 420
        overwrite: true
        path: /etc/node-sizing-enabled.env
      - contents:
          compression: ""
          source: data:,-----BEGIN%20CERTIFICATE-----%0AMIIBoDCCAUWgAwIBAgIUcKkMy7CPDFj8FKBNrHH0gIelthkwCgYIKoZIzj0EAwIw%0AJDEQMA4GA1UECgwHRXhhbXBsZTEQMA4GA1UEAwwHc2l0ZS1jYTAgFw0yNjEyMjUw%0ANzMyMTlaGA8yMTI2MTIwMTA3MzIxOVowJDEQMA4GA1UECgwHRXhhbXBsZTEQMA4G%0AA1UEAwwHc2l0ZS1jYTBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABO92wD4dp%2FTG%0ASbgYrF2iqyCt36xj09PRKs6Wm%2FBfbRWhRbT0EeVSvDWYHIpI948sNJuHAWsX2F9%2B%0A2dSNcYrnBd%2BjUzBRMB0GA1UdDgQWBBSUOnax7aE%2FJuZOpPmVwDLUR8yKWTAfBgNV%0AHSMEGDAWgBSUOnax7aE%2FJuZOpPmVwDLUR8yKWTAPBgNVHRMBAf8EBTADAQH%2FMAoG%0ACCqGSM49BAMCA0kAMEYCIQD7pkgmbLeK0oZSFyhGKPcUGZsR0hGsoOg%2Bwh5%2BTJdW%0ArgIhAKyQwROAlMYGfusQBb7p0AVBxMptrqB%2FMYjA8MGWGyvc%0A-----END%20CERTIFICATE-----%0A
        mode: 384
        overwrite: true
        path: /etc/pki/ca-trust/source/anchors/openshift-config-user-ca-bundle.crt
      - contents:
          compression: ""
          source: data:,%5BService%5D%0AEnvironment%3D%22KUBELET_LOG_LEVEL%3D2%22%0A
        mode: 420
        overwrite: true
        path: /etc/systemd/system/kubelet.service.d/20-logging.conf
      - contents:
          source: data:,redacted-3525eb48700eb43ec93e6fbce482e084%0A
        mode: 384
        overwrite: true
        path: /var/lib/kubelet/config.json
      - contents:
          compression: ""
          source: data:,net.ipv4.conf.all.arp_announce%20%3D%202%0A
        mode: 420
        overwrite: true
        path: /etc/sysctl.d/arp.conf
      - contents:
          compression: ""
          source: data:,vm.unprivileged_userfaultfd%20%3D%201%0A
        mode: 420
        overwrite: true
        path: /etc/sysctl.d/enable-userfaultfd.conf
      - contents:
          compression: ""
          source: data:,net.ipv4.neigh.default.gc_thresh1%20%3D%208192%0Anet.ipv4.neigh.default.gc_thresh2%20%3D%2032768%0Anet.ipv4.neigh.default.gc_thresh3%20%3D%2065536%0Anet.ipv6.neigh.default.gc_thresh1%20%3D%208192%0Anet.ipv6.neigh.default.gc_thresh2%20%3D%2032768%0Anet.ipv6.neigh.default.gc_thresh3%20%3D%2065536%0A
        mode: 420
        overwrite: true
        path: /etc/sysctl.d/gc-thresh.conf
      - contents:
          compression: ""
          source: data:,fs.inotify.max_user_instances%20%3D%208192%0Afs.inotify.max_user_watches%20%3D%2065536%0A
        mode: 420
        overwrite: true
        path: /etc/sysctl.d/inotify.conf
      - contents:
          compression: ""
          source: data:,vm.max_map_count%20%3D%20262144%0A
        mode: 420
        overwrite: true
        path: /etc/sysctl.d/vm-max-map.conf
      - contents:
          compression: ""
          source: data:,%23%20resolv.conf%20must%20name%20this%20node's%20CoreDNS%20first%2C%20so%20NetworkManager%20leaves%20it%20alone.%0A%5Bmain%5D%0Arc-manager%3Dunmanaged%0A
        mode: 420
        overwrite: true
        path: /etc/NetworkManager/conf.d/99-kni.conf
      - contents:
          compression: ""
          source: data:,%23%20runtimecfg%20fills%20this%20in%20on%20the%20node.%20The%20cluster's%20own%20names%20and%20its%20nodes%20are%20answered%20here%3B%20the%20rest%20is%20forwarded.%0A.%20%7B%0A%20%20%20%20template%20IN%20%7B%7B%20.Cluster.APIVIPRecordType%20%7D%7D%20metal.example.com%20%7B%0A%20%20%20%20%20%20%20%20match%20%5Eapi(-int)%3F%5B.%5Dmetal%5B.%5Dexample%5B.%5Dcom%5B.%5D%24%0A%20%20%20%20%20%20%20%20answer%20%22%7B%7B%20%60%7B%7B%20.Name%20%7D%7D%2060%20IN%20%7B%7B%20.Type%20%7D%7D%60%20%7D%7D%20192.0.2.5%22%0A%20%20%20%20%20%20%20%20fallthrough%0A%20%20%20%20%7D%0A%20%20%20%20template%20IN%20%7B%7B%20.Cluster.APIVIPEmptyType%20%7D%7D%20metal.example.com%20%7B%0A%20%20%20%20%20%20%20%20match%20%5Eapi(-int)%3F%5B.%5Dmetal%5B.%5Dexample%5B.%5Dcom%5B.%5D%24%0A%20%20%20%20%20%20%20%20answer%20%22%7B%7B%20%60%7B%7B%20.Name%20%7D%7D%2060%20IN%20%7B%7B%20.Type%20%7D%7D%60%20%7D%7D%202001%3Adb8%3A%3A5%22%0A%20%20%20%20%20%20%20%20fallthrough%0A%20%20%20%20%7D%0A%20%20%20%20template%20IN%20%7B%7B%20.Cluster.IngressVIPRecordType%20%7D%7D%20metal.example.com%20%7B%0A%20%20%20%20%20%20%20%20match%20%5B.%5Dapps%5B.%5Dmetal%5B.%5Dexample%5B.%5Dcom%5B.%5D%24%0A%20%20%20%20%20%20%20%20answer%20%22%7B%7B%20%60%7B%7B%20.Name%20%7D%7D%2060%20IN%20%7B%7B%20.Type%20%7D%7D%60%20%7D%7D%20192.0.2.7%22%0A%20%20%20%20%20%20%20%20fallthrough%0A%20%20%20%20%7D%0A%20%20%20%20template%20IN%20%7B%7B%20.Cluster.IngressVIPEmptyType%20%7D%7D%20metal.example.com%20%7B%0A%20%20%20%20%20%20%20%20match%20%5B.%5Dapps%5B.%5Dmetal%5B.%5Dexample%5B.%5Dcom%5B.%5D%24%0A%20%20%20%20%20%20%20%20answer%20%22%7B%7B%20%60%7B%7B%20.Name%20%7D%7D%2060%20IN%20%7B%7B%20.Type%20%7D%7D%60%20%7D%7D%202001%3Adb8%3A%3A7%22%0A%20%20%20%20%20%20%20%20fallthrough%0A%20%20%20%20%7D%0A%20%20%20%20hosts%20%7B%0A%20%20%20%20%20%20%20%20%7B%7B-%20range%20.Cluster.NodeAddresses%20%7D%7D%0A%20%20%20%20%20%20%20%20%7B%7B%20.Address%20%7D%7D%20%7B%7B%20.Name%20%7D%7D%20%7B%7B%20.Name%20%7D%7D.%7B%7B%20%24.Cluster.Name%20%7D%7D.%7B%7B%20%24.Cluster.Domain%20%7D%7D%0A%20%20%20%20%20%20%20%20%7B%7B-%20end%20%7D%7D%0A%20%20%20%20%20%20%20%20fallthrough%0A%20%20%20%20%7D%0A%20%20%20%20forward%20.%7B%7B%20range%20.DNSUpstreams%20%7D%7D%20%7B%7B%20.%20%7D%7D%7B%7B%20end%20%7D%7D%20%7B%0A%20%20%20%20%20%20%20%20policy%20sequential%0A%20%20%20%20%7D%0A%20%20%20%20bufsize%20512%0A%20%20%20%20cache%2030%0A%20%20%20%20health%20%3A18080%0A%20%20%20%20errors%0A%20%20%20%20reload%0A%7D%0A
        mode: 420
        overwrite: true
        path: /etc/kubernetes/static-pod-resources/coredns/Corefile.tmpl
      - contents:
          compression: ""
          source: data:,%23%20runtimecfg%20fills%20this%20in%20on%20the%20node.%20It%20spreads%20the%20API's%20traffic%20over%20the%20masters%20that%20are%20ready.%0Aglobal%0A%20%20%20%20stats%20socket%20%2Fvar%2Flib%2Fhaproxy%2Frun%2Fhaproxy.sock%20mode%20600%20level%20admin%20expose-fd%20listeners%0A%0Adefaults%0A%20%20%20%20mode%20tcp%0A%20%20%20%20maxconn%2040000%0A%20%20%20%20retries%203%0A%20%20%20%20log%20%2Fvar%2Frun%2Fhaproxy%2Fhaproxy-log.sock%20local0%20notice%20alert%0A%20%20%20%20option%20dontlognull%0A%20%20%20%20timeout%20connect%2010s%0A%20%20%20%20timeout%20http-request%2030s%0A%20%20%20%20timeout%20queue%201m%0A%20%20%20%20timeout%20client%2086400s%0A%20%20%20%20timeout%20server%2086400s%0A%20%20%20%20timeout%20tunnel%2086400s%0A%20%20%20%20timeout%20client-fin%201s%0A%20%20%20%20timeout%20server-fin%201s%0A%0Abackend%20masters%0A%20%20%20%20balance%20roundrobin%0A%20%20%20%20option%20httpchk%20GET%20%2Freadyz%20HTTP%2F1.0%0A%20%20%20%20timeout%20check%2010s%0A%20%20%20%20default-server%20weight%201%20check%20check-ssl%20verify%20none%20inter%205s%20fall%203%20rise%201%0A%20%20%20%20%7B%7B-%20range%20.LBConfig.Backends%20%7D%7D%0A%20%20%20%20server%20%7B%7B%20.Host%20%7D%7D%20%7B%7B%20.Address%20%7D%7D%3A%7B%7B%20.Port%20%7D%7D%0A%20%20%20%20%7B%7B-%20end%20%7D%7D%0A%7B%7B%20if%20.LBConfig.Backends%20%7D%7D%0Afrontend%20api%0A%20%20%20%20bind%20%3A%3A%3A%7B%7B%20.LBConfig.LbPort%20%7D%7D%20v4v6%0A%20%20%20%20default_backend%20masters%0A%0Afrontend%20readiness%0A%20%20%20%20mode%20http%0A%20%20%20%20bind%20%3A%3A%3A9444%20v4v6%0A%20%20%20%20monitor-uri%20%2Fhaproxy_ready%0A%0Afrontend%20backend-health%0A%20%20%20%20mode%20http%0A%20%20%20%20bind%20%3A%3A%3A9454%20v4v6%0A%20%20%20%20monitor-uri%20%2Fhaproxy_monitor%0A%20%20%20%20monitor%20fail%20if%20%7B%20nbsrv(masters)%20lt%201%20%7D%0A%7B%7B%20end%20%7D%7D%0Afrontend%20statistics%0A%20%20%20%20mode%20http%0A%20%20%20%20bind%20localhost%3A%7B%7B%20.LBConfig.StatPort%20%7D%7D%0A%20%20%20%20stats%20uri%20%2Fhaproxy_stats%0A
        mode: 420
        overwrite: true
        path: /etc/kubernetes/static-pod-resources/haproxy/haproxy.cfg.tmpl
      - contents:
          compression: ""
          source: data:,%23%20runtimecfg%20fills%20this%20in%20on%20the%20node.%20A%20VIP%20goes%20to%20the%20node%20whose%20checks%20add%20up%20to%20the%20highest%20priority.%0Aglobal_defs%20%7B%0A%20%20%20%20enable_script_security%0A%20%20%20%20script_user%20root%0A%20%20%20%20max_auto_priority%20-1%0A%20%20%20%20vrrp_garp_master_refresh%2060%0A%7D%0A%0Avrrp_script%20api_through_haproxy%20%7B%0A%20%20%20%20script%20%22%2Fusr%2Fbin%2Ftimeout%201.9%20%2Fetc%2Fkeepalived%2Fchk_ocp_script.sh%22%0A%20%20%20%20interval%202%0A%20%20%20%20weight%2020%0A%20%20%20%20rise%203%0A%20%20%20%20fall%203%0A%7D%0A%0Avrrp_script%20api_by_any_route%20%7B%0A%20%20%20%20script%20%22%2Fusr%2Fbin%2Ftimeout%201.9%20%2Fetc%2Fkeepalived%2Fchk_ocp_script_both.sh%22%0A%20%20%20%20interval%202%0A%20%20%20%20weight%205%0A%20%20%20%20rise%203%0A%20%20%20%20fall%203%0A%7D%0A%0Avrrp_script%20config_server%20%7B%0A%20%20%20%20script%20%22%2Fusr%2Fbin%2Ftimeout%201.9%20%2Fetc%2Fkeepalived%2Fchk_mcs_script.sh%22%0A%20%20%20%20interval%202%0A%20%20%20%20weight%203%0A%20%20%20%20rise%203%0A%20%20%20%20fall%203%0A%7D%0A%0A%7B%7B-%20range%20%24family%2C%20%24_%20%3A%3D%20.Configs%20%7D%7D%0A%7B%7B-%20%24self%20%3A%3D%20.NonVirtualIP%20%7D%7D%0A%7B%7B-%20%24member%20%3A%3D%20not%20.EnableUnicast%20%7D%7D%0A%7B%7B-%20range%20.LBConfig.Backends%20%7D%7D%7B%7B%20if%20eq%20.Address%20%24self%20%7D%7D%7B%7B%20%24member%20%3D%20true%20%7D%7D%7B%7B%20end%20%7D%7D%7B%7B%20end%20%7D%7D%0A%7B%7B-%20if%20%24member%20%7D%7D%0A%0Avrrp_instance%20%7B%7B%20.Cluster.Name%20%7D%7D_API_%7B%7B%20%24family%20%7D%7D%20%7B%0A%20%20%20%20interface%20%7B%7B%20.VRRPInterface%20%7D%7D%0A%20%20%20%20virtual_router_id%20%7B%7B%20.Cluster.APIVirtualRouterID%20%7D%7D%0A%20%20%20%20state%20BACKUP%0A%20%20%20%20priority%2040%0A%20%20%20%20advert_int%201%0A%20%20%20%20virtual_ipaddress%20%7B%0A%20%20%20%20%20%20%20%20%7B%7B%20.Cluster.APIVIP%20%7D%7D%2F%7B%7B%20.Cluster.VIPNetmask%20%7D%7D%20label%20vip%0A%20%20%20%20%7D%0A%20%20%20%20authentication%20%7B%0A%20%20%20%20%20%20%20%20auth_type%20PASS%0A%20%20%20%20%20%20%20%20auth_pass%20%7B%7B%20.Cluster.Name%20%7D%7D_api_vip%0A%20%20%20%20%7D%0A%20%20%20%20track_script%20%7B%0A%20%20%20%20%20%20%20%20api_through_haproxy%0A%20%20%20%20%20%20%20%20api_by_any_route%0A%20%20%20%20%20%20%20%20config_server%0A%20%20%20%20%7D%0A%20%20%20%20%7B%7B-%20if%20.EnableUnicast%20%7D%7D%0A%20%20%20%20unicast_src_ip%20%7B%7B%20%24self%20%7D%7D%0A%20%20%20%20unicast_peer%20%7B%0A%20%20%20%20%20%20%20%20%7B%7B-%20range%20.LBConfig.Backends%20%7D%7D%7B%7B%20if%20ne%20.Address%20%24self%20%7D%7D%0A%20%20%20%20%20%20%20%20%7B%7B%20.Address%20%7D%7D%0A%20%20%20%20%20%20%20%20%7B%7B-%20end%20%7D%7D%7B%7B%20end%20%7D%7D%0A%20%20%20%20%7D%0A%20%20%20%20%7B%7B-%20end%20%7D%7D%0A%7D%0A%7B%7B-%20end%20%7D%7D%0A%7B%7B-%20end%20%7D%7D%0A%0Avrrp_script%20router_alive%20%7B%0A%20%20%20%20script%20%22%2Fusr%2Fbin%2Ftimeout%200.9%20%2Fusr%2Fbin%2Fcurl%20-fsL%20-o%20%2Fdev%2Fnull%20http%3A%2F%2Flocalhost%3A1936%2Fhealthz%22%0A%20%20%20%20interval%201%0A%20%20%20%20weight%200%0A%20%20%20%20rise%203%0A%20%20%20%20fall%202%0A%7D%0A%0Avrrp_script%20router_ready%20%7B%0A%20%20%20%20script%20%22%2Fusr%2Fbin%2Ftimeout%200.9%20%2Fusr%2Fbin%2Fcurl%20-fsL%20-o%20%2Fdev%2Fnull%20http%3A%2F%2Flocalhost%3A1936%2Fhealthz%2Fready%22%0A%20%20%20%20interval%201%0A%20%20%20%20weight%2010%0A%20%20%20%20rise%203%0A%20%20%20%20fall%202%0A%7D%0A%0Avrrp_script%20default_router%20%7B%0A%20%20%20%20script%20%22%2Fusr%2Fbin%2Ftimeout%204.9%20%2Fetc%2Fkeepalived%2Fchk_default_ingress.sh%22%0A%20%20%20%20interval%205%0A%20%20%20%20weight%2050%0A%20%20%20%20rise%203%0A%20%20%20%20fall%202%0A%7D%0A%0A%7B%7B-%20range%20%24family%2C%20%24_%20%3A%3D%20.Configs%20%7D%7D%0A%7B%7B-%20%24self%20%3A%3D%20.NonVirtualIP%20%7D%7D%0A%7B%7B-%20%24member%20%3A%3D%20not%20.EnableUnicast%20%7D%7D%0A%7B%7B-%20range%20.IngressConfig.Peers%20%7D%7D%7B%7B%20if%20eq%20.%20%24self%20%7D%7D%7B%7B%20%24member%20%3D%20true%20%7D%7D%7B%7B%20end%20%7D%7D%7B%7B%20end%20%7D%7D%0A%7B%7B-%20if%20%24member%20%7D%7D%0A%0Avrrp_instance%20%7B%7B%20.Cluster.Name%20%7D%7D_INGRESS_%7B%7B%20%24family%20%7D%7D%20%7B%0A%20%20%20%20interface%20%7B%7B%20.VRRPInterface%20%7D%7D%0A%20%20%20%20virtual_router_id%20%7B%7B%20.Cluster.IngressVirtualRouterID%20%7D%7D%0A%20%20%20%20state%20BACKUP%0A%20%20%20%20priority%2020%0A%20%20%20%20advert_int%201%0A%20%20%20%20virtual_ipaddress%20%7B%0A%20%20%20%20%20%20%20%20%7B%7B%20.Cluster.IngressVIP%20%7D%7D%2F%7B%7B%20.Cluster.VIPNetmask%20%7D%7D%20label%20vip%0A%20%20%20%20%7D%0A%20%20%20%20authentication%20%7B%0A%20%20%20%20%20%20%20%20auth_type%20PASS%0A%20%20%20%20%20%20%20%20auth_pass%20%7B%7B%20.Cluster.Name%20%7D%7D_ingress_vip%0A%20%20%20%20%7D%0A%20%20%20%20track_script%20%7B%0A%20%20%20%20%20%20%20%20router_alive%0A%20%20%20%20%20%20%20%20router_ready%0A%20%20%20%20%20%20%20%20default_router%0A%20%20%20%20%7D%0A%20%20%20%20%7B%7B-%20if%20.EnableUnicast%20%7D%7D%0A%20%20%20%20unicast_src_ip%20%7B%7B%20%24self%20%7D%7D%0A%20%20%20%20unicast_peer%20%7B%0A%20%20%20%20%20%20%20%20%7B%7B-%20range%20.IngressConfig.Peers%20%7D%7D%7B%7B%20if%20ne%20.%20%24self%20%7D%7D%0A%20%20%20%20%20%20%20%20%7B%7B%20.%20%7D%7D%0A%20%20%20%20%20%20%20%20%7B%7B-%20end%20%7D%7D%7B%7B%20end%20%7D%7D%0A%20%20%20%20%7D%0A%20%20%20%20%7B%7B-%20end%20%7D%7D%0A%7D%0A%7B%7B-%20end%20%7D%7D%0A%7B%7B-%20end%20%7D%7D%0A
        mode: 420
        overwrite: true
        path: /etc/kubernetes/static-pod-resources/keepalived/keepalived.conf.tmpl
    systemd:
      units:
      - contents: |
          [Unit]
          Description=All that must be ready before the kubelet starts
          Requires=basic.target network-online.target
          Wants=NetworkManager-wait-online.service crio-wipe.service rpc-statd.service
          Wants=chrony-wait.service
        name: kubelet-dependencies.target
  osImageURL: registry.example.com/ocp/content@sha256:df3275c2dfbe39e6fee82d25cad70cc12a1bf3485e1197dac4203da17eeb08b5
