package spectest

// A fieldType is the JSON type of a Compute field, as an error names it.
type fieldType string

const (
	stringType  fieldType = "a string"
	boolType    fieldType = "true or false"
	int32Type   fieldType = "a 32-bit integer"
	uint32Type  fieldType = "an unsigned 32-bit integer"
	int64Type   fieldType = "a 64-bit integer"
	floatType   fieldType = "a 32-bit number"
	doubleType  fieldType = "a number"
	objectType  fieldType = "an object"
	mapType     fieldType = "an object of strings"
	stringsType fieldType = "a list of strings"
	objectsType fieldType = "a list of objects"
)

// computeFields stands in for Compute's protos, which are too big to link. Nearly
// every name has one type wherever it occurs. The few that have two, such as
// clientTtl, are left out and stored as they are sent.
var computeFields = map[fieldType]string{
	stringType: `IPAddress IPProtocol IPv4Range accessKey accessKeyId accessKeyVersion address addressType
		aggregationInterval authenticationConfig authorizationPolicy availabilityGroup backendGroup backendService
		balancingMode baseForwardingRule bgpBestPathSelectionMode bgpInterRegionCost bucketName cacheMode
		certificate certificateMap clientTlsPolicy compressionMode connectionPersistenceOnUnhealthyBackends
		consumerPscAddress creationTimestamp data defaultService description destRange direction dnsName
		edgeSecurityPolicy effectiveBgpInterRegionCost errorService exactMatch expectedOutputUrl expireTime
		externalIpv6Prefix externalManagedBackendBucketMigrationState externalManagedMigrationState fastIPMove
		filterExpr filterMatchCriteria fingerprint firewallPolicy fullPathMatch function gatewayAddress gatewayIPv4
		group grpcServiceName headerName headerValue host hostRedirect hostRewrite httpHeaderName identity instance
		internalIpv6Prefix internalIpv6Range ipAddressSelectionPolicy ipCidrRange ipCollection ipVersion
		ipv6AccessType ipv6CidrRange ipv6EndpointType ipv6GceEndpoint kind labelFingerprint loadBalancingScheme
		localityLbPolicy metadata minTlsVersion name namespace network networkAttachment networkEndpointType
		networkFirewallPolicyEnforcementOrder networkProfile networkTier nextHopGateway oauth2ClientId
		oauth2ClientSecret oauth2ClientSecretSha256 optionalMode originRegion parentForwardingRule path pathMatcher
		pathPattern pathPrefixRewrite pathRedirect pathSubstitution pathTemplateMatch pathTemplateRewrite portName
		portRange portSpecification postQuantumKeyExchange preference prefixMatch prefixRedirect
		privateIpv6GoogleAccess privateKey profile protocol proxyHeader proxyMode pscConnectionId
		pscConnectionStatus pscTargetService purpose queryParameterInterpretation quicOverride rangeName
		redirectResponseCode reference regexMatch region request requestPath reservedInternalRange resolveSubnetMask
		resourceUri response role routeStatus routeType routingMode securityPolicy selfLink selfLinkWithId
		serverTlsPolicy service serviceClassId serviceDirectoryRegion serviceLabel serviceLbPolicy serviceName
		sessionAffinity sni spillover sslPolicy stackType state subnetwork suffixMatch tag target tlsEarlyData
		trackingMode trafficDuration type uniformResourceIdentifier urlMap urlMask value version zone`,
	boolType: `allPorts allowCredentials allowGlobalAccess allowPscGlobalAccess allowSubnetCidrRoutesOverlap
		autoCreateSubnetworks bgpAlwaysCompareMed disableConnectionDrainOnFailover disabled dropTrafficIfUnhealthy
		dryRun effectiveBgpAlwaysCompareMed enable enableCDN enableCdn enableFlowLogs enableStrongAffinity
		enableUlaInternalIpv6 enabled failover httpsRedirect ignoreCase includeHost includeProtocol
		includeQueryString invertMatch isMirroringCollector negativeCaching noAutomateDnsZone presentMatch
		privateIpGoogleAccess proxyBind replace requestCoalescing stripQuery`,
	int32Type: `affinityCookieTtlSec checkIntervalSec code consecutiveErrors consecutiveGatewayFailure defaultPort
		drainingTimeoutSec enforcingConsecutiveErrors enforcingConsecutiveGatewayFailure enforcingSuccessRate
		expectedRedirectResponseCode healthyThreshold httpKeepAliveTimeoutSec idleTimeoutSec maxAge maxConnections
		maxConnectionsPerEndpoint maxConnectionsPerInstance maxEjectionPercent maxInFlightRequests
		maxInFlightRequestsPerEndpoint maxInFlightRequestsPerInstance maxPendingRequests maxRate maxRequests
		maxRequestsPerConnection maxRetries mtu nanos overrideResponseCode port prefixLength priority producerPort
		size successRateMinimumHosts successRateRequestVolume successRateStdevFactor timeoutSec unhealthyThreshold`,
	uint32Type: `httpStatus numRetries weight`,
	int64Type:  `minimumRingSize rangeEnd rangeStart seconds signedUrlCacheMaxAgeSec`,
	floatType: `capacityScaler externalManagedBackendBucketMigrationTestingPercentage
		externalManagedMigrationTestingPercentage failoverRatio flowSampling maxRatePerEndpoint maxRatePerInstance
		maxUtilization sampleRate spilloverRatio`,
	doubleType: `mirrorPercent percentage`,
	objectType: `abort appEngine awsV4Authentication baseEjectionTime cacheKeyPolicy cachePolicy cdnPolicy circuitBreakers
		cloudFunction cloudRun connectionDraining connectionTrackingPolicy consistentHash corsPolicy
		customErrorResponsePolicy customPolicy defaultCustomErrorResponsePolicy defaultRouteAction
		defaultUrlRedirect delay dynamicCompressionPolicy dynamicForwarding failoverPolicy faultInjectionPolicy
		fixedDelay forwardProxy grpcHealthCheck grpcTlsHealthCheck haPolicy headerAction http2HealthCheck httpCookie
		httpHealthCheck httpsHealthCheck iap imageOptimizationPolicy interval ipPortSelection leader logConfig
		managed maxStreamDuration networkEndpoint networkPassThroughLbTrafficPolicy orchestrationInfo
		outlierDetection params perTryTimeout pscData rangeMatch regexRewrite requestMirrorPolicy retryPolicy
		routeAction routingConfig securitySettings selfManaged sslHealthCheck strongSessionAffinityCookie subsetting
		tcpHealthCheck timeout tlsSettings urlRedirect urlRewrite zonalAffinity`,
	mapType: `annotations domainStatus labels metadatas resourceManagerTags`,
	stringsType: `IPAddresses additionalTags allowHeaders allowMethods allowOriginRegexes allowOrigins
		cacheBypassRequestHeaderNames childForwardingRules customFeatures customRequestHeaders customResponseHeaders
		destinationRanges domains enabledFeatures excludedQueryParameters exposeHeaders healthChecks hosts
		includeHttpHeaders includeNamedCookies includedCookieNames includedHeaderNames includedQueryParameters
		matchResponseCodes metadataFields optionalFields paths ports queryStringBlacklist queryStringWhitelist
		requestHeadersToRemove responseHeadersToRemove retryConditions serviceBindings signedUrlKeyNames
		sourceIpRanges sourceRanges sourceRegions sourceServiceAccounts sourceTags sslCertificates
		subjectAlternativeNames subnetworks systemReservedExternalIpv6Ranges systemReservedInternalIpv6Ranges tags
		targetServiceAccounts targetTags users`,
	objectsType: `allowed attachedExtensions backends bypassCacheOnRequestHeaders customMetrics denied errorResponseRules
		filterLabels headerMatches headers hostRules localityLbPolicies loggingHttpRequestHeaders
		loggingHttpResponseHeaders matchRules metadataFilters negativeCachingPolicy pathMatchers pathRules
		queryParameterMatches requestHeadersToAdd responseHeadersToAdd routeRules secondaryIpRanges
		serviceDirectoryRegistrations tests usedBy weightedBackendServices`,
}
